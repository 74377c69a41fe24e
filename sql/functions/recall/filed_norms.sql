-- What is usual among the filed memories that the reader can see. Counts are kept by class, and those of the latest
-- withheld memories are taken off. Ids are random, so the first few are a fair sample of similarity.
CREATE OR REPLACE FUNCTION filed_norms(p_scope scope, p_query query) RETURNS norms
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_totals float8[];
    v_similarity float8;
BEGIN
    WITH hidden AS MATERIALIZED (
        SELECT c.terms, c.length
        FROM unnest(CASE WHEN NOT p_scope.withheld THEN latest_withheld(p_scope, 100) END) withheld (id), LATERAL (
            SELECT * FROM cue WHERE tenant = p_scope.tenant AND space = ANY (p_scope.spaces) AND memory = withheld.id
            OFFSET 0) c
        WHERE c.keys IS NOT NULL
    )
    SELECT array_agg(coalesce(counted.total, 0) - unseen.total ORDER BY wanted.n) INTO v_totals
    FROM unnest('{0,-1}' || p_query.terms) WITH ORDINALITY wanted (term, n),
        LATERAL (SELECT term_vector(ARRAY[greatest(wanted.term, 1)]) AS unit OFFSET 0) one,
        LATERAL (
            SELECT sum(total) AS total FROM term_count
            WHERE tenant = p_scope.tenant AND space = ANY (p_scope.spaces) AND term = wanted.term
                AND class <= p_scope.class
        ) counted,
        LATERAL (
            SELECT coalesce(sum(CASE wanted.term WHEN 0 THEN 1 WHEN -1 THEN length
                ELSE sign(inner_product(terms, one.unit)) END), 0) AS total
            FROM hidden) unseen;

    SELECT coalesce(avg(p.similarity), 0.1) INTO v_similarity
    FROM unnest(p_scope.spaces) searched (space), LATERAL (
        SELECT max(inner_product(vector, p_query.vector)) AS similarity FROM passage
        WHERE tenant = p_scope.tenant AND space = searched.space AND model = p_scope.model
            AND p_query.vector IS NOT NULL
            AND EXISTS (SELECT FROM eligible_memory(p_scope, NULL, memory) OFFSET 0)
        GROUP BY memory ORDER BY memory LIMIT 1 + 48 / cardinality(p_scope.spaces)) p;
    RETURN ROW(v_totals[1], greatest(v_totals[2] / greatest(v_totals[1], 1), 1), v_similarity, v_totals[3:])::norms;
END
$$;
