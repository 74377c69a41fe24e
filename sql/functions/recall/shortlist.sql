-- The best memories by the fused channels. Small spaces are scored whole; large ones go through their index.
CREATE OR REPLACE FUNCTION shortlist(p_scope scope, p_query query, p_limit integer) RETURNS candidate[]
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_pool pool;
BEGIN
    v_pool := gather(p_scope, p_query, NULL);
    RETURN CASE WHEN v_pool.ids IS NULL THEN '{}' ELSE fuse(v_pool, p_query, norms_of(v_pool), p_limit) END;
END
$$;
