SELECT '[1]'::halfvec;  -- loads pgvector: only a superuser may name its settings before that

-- Signs only roughly follow the vectors, so twice as many are taken and compared exactly. The graph is shared by
-- all linked spaces, and the search goes on until it has met enough of this one's memories.
CREATE OR REPLACE FUNCTION nearest_by_signs(
    p_scope scope, p_filter filter, p_space text, p_vector halfvec, p_limit integer
) RETURNS uuid[] LANGUAGE plpgsql STABLE
SET enable_sort = off SET "hnsw.ef_search" = 100 SET "hnsw.iterative_scan" = relaxed_order
SET "hnsw.max_scan_tuples" = 50000 SET "hnsw.scan_mem_multiplier" = 2 AS $$
DECLARE
    v_signs constant bit(512) := signs_of(p_vector);
BEGIN
    RETURN ARRAY(
        SELECT memory FROM (
            SELECT memory, n FROM (
                SELECT memory, n FROM signature
                WHERE tenant = p_scope.tenant AND space = p_space AND class <= p_scope.class
                ORDER BY signs <~> v_signs OFFSET 0) near
            WHERE (p_filter IS NULL AND p_scope.as_of = 'infinity')
                OR EXISTS (SELECT FROM eligible_memory(p_scope, p_filter, memory) OFFSET 0)
            LIMIT 2 * p_limit) rough
        ORDER BY (
            SELECT min(vector <#> p_vector) FROM passage
            WHERE tenant = p_scope.tenant AND memory = rough.memory AND n = rough.n AND model = p_scope.model)
        LIMIT p_limit);
END
$$;
