-- What is usual in a pool. A few memories say little about the usual similarity, so three unrelated ones are assumed.
CREATE OR REPLACE FUNCTION norms_of(p_pool pool) RETURNS norms
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_norms norms;
BEGIN
    SELECT count(*), greatest(avg(length), 1), (coalesce(sum(similarity), 0) + 0.3) / (count(similarity) + 3)
    INTO v_norms.memories, v_norms.length, v_norms.similarity
    FROM (SELECT unnest(p_pool.lengths) AS length, unnest(p_pool.similarities) AS similarity) pooled;
    RETURN v_norms;
END
$$;
