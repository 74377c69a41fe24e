-- The novelty gate's measure: the cosine to its nearest hit of the candidate that is least like any.
CREATE OR REPLACE FUNCTION least_likeness(p_scope scope, p_candidates uuid[], p_hits uuid[]) RETURNS numeric
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN (
        SELECT round(min(likeness)::numeric, 3) FROM (
            SELECT max(inner_product(c.vector, h.vector)) AS likeness
            FROM vectors_in(p_scope, p_candidates) c, vectors_in(p_scope, p_hits) h GROUP BY c.memory) nearest);
END
$$;
