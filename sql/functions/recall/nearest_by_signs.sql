SELECT '[1]'::halfvec;  -- loads pgvector: only a superuser may name its settings before that

-- The graph is shared by all linked spaces, so the search goes on until it has met enough of this one's memories.
CREATE OR REPLACE FUNCTION nearest_by_signs(p_scope scope, p_filter filter, p_space text, p_vector halfvec, p_limit integer)
RETURNS uuid[] LANGUAGE plpgsql STABLE
SET enable_sort = off SET hnsw.ef_search = 300 SET hnsw.iterative_scan = relaxed_order SET hnsw.max_scan_tuples = 50000
SET hnsw.scan_mem_multiplier = 2 AS $$
DECLARE
    v_signs constant bit(512) := signs_of(p_vector);
BEGIN
    RETURN ARRAY(
        SELECT memory FROM (
            SELECT memory FROM signature WHERE tenant = p_scope.tenant AND space = p_space
            ORDER BY signs <~> v_signs OFFSET 0) near
        WHERE (p_filter IS NULL AND p_scope.as_of = 'infinity')
            OR EXISTS (SELECT FROM eligible_memory(p_scope, p_filter, memory) OFFSET 0)
        LIMIT p_limit);
END
$$;
