-- The best eligible memories that any of these searches finds, by a rough score.
CREATE OR REPLACE FUNCTION best_with_keys(
    p_scope scope, p_query query, p_space text, p_searches tsquery[], p_weights sparsevec,
    p_length float8, p_limit integer
) RETURNS uuid[] LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_by_words constant float8 := 2.1 / sqrt(greatest(l1_distance(p_weights, term_vector('{}')), 1));
BEGIN
    RETURN ARRAY(
        SELECT memory FROM (
            SELECT DISTINCT c.memory, c.rough
            FROM unnest(p_searches) search, LATERAL (
                SELECT memory, v_by_words * inner_product(terms, p_weights) * saturation(1, length / p_length)
                    + substance
                    + CASE WHEN speaker = ANY (p_query.terms) THEN 1.15::float8 ELSE 0 END AS rough
                FROM (SELECT * FROM cue WHERE keys @@ search OFFSET 0) keyed
                WHERE tenant = p_scope.tenant AND space = p_space AND class <= p_scope.class LIMIT 600 + p_limit) c
            ORDER BY rough DESC) found
        WHERE p_query.filter IS NULL OR EXISTS (SELECT FROM eligible_memory(p_scope, p_query.filter, memory) OFFSET 0)
        LIMIT p_limit);
END
$$;
