-- The withheld memories that this recall would otherwise have considered: those with half of the query's terms.
CREATE OR REPLACE FUNCTION withheld_matches(p_scope scope, p_query query) RETURNS uuid[]
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_any constant sparsevec := term_vector(p_query.terms);
    v_needed constant integer := greatest(1, (cardinality(p_query.terms) + 1) / 2);
BEGIN
    IF p_scope.withheld THEN
        RETURN '{}';
    END IF;
    p_scope.withheld := true;
    RETURN ARRAY(
        SELECT s.id
        FROM (SELECT * FROM eligible(p_scope, p_query.filter) WHERE is_withheld(label) ORDER BY space, ord OFFSET 0) s,
            LATERAL (
                SELECT terms FROM cue WHERE tenant = p_scope.tenant AND space = s.space AND memory = s.id OFFSET 0) c
        WHERE CASE WHEN inner_product(c.terms, v_any) >= v_needed THEN v_needed <= (
            SELECT count(*) FROM unnest(p_query.terms) term
            WHERE inner_product(c.terms, term_vector(ARRAY[term])) > 0) END
        LIMIT 100);
END
$$;
