-- For a query that came without a vector: the direction of the memories that its words match best. It is
-- short, since it is only a guess at the meaning.
CREATE OR REPLACE FUNCTION stand_in_vector(p_scope scope, p_candidates candidate[]) RETURNS halfvec
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN (
        SELECT l2_normalize(avg(p.vector::vector))
            * array_fill(0.4, ARRAY[coalesce(max(vector_dims(p.vector)), 1)])::vector
        FROM unnest(p_candidates[:4]) c, eligible_memory(p_scope, NULL, c.id) s, LATERAL (
            SELECT vector FROM passage
            WHERE (tenant, memory, entry, n) = (p_scope.tenant, s.id, s.embedding, 1) OFFSET 0) p
        WHERE c.relevant AND c.evidence > (p_candidates[1]).evidence - 2);
END
$$;
