-- Scores every eligible memory, which are these ids if they are known. Term statistics are counted among them alone.
CREATE OR REPLACE FUNCTION shortlist_whole(p_scope scope, p_query query, p_ids uuid[], p_limit integer)
RETURNS candidate[]
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_pool constant pool := gather(p_scope, p_query, p_ids);
BEGIN
    RETURN fuse(
        v_pool, p_query, ROW(cardinality(v_pool.ids), v_pool.mean_length, v_pool.usual_similarity, NULL), p_limit);
END
$$;
