-- The withheld memories that this recall would otherwise have considered: those with half of the query's terms. Where
-- a large space has many, the latest are read and the index offers the rest.
CREATE OR REPLACE FUNCTION withheld_matches(p_scope scope, p_query query) RETURNS uuid[]
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_needed constant integer := greatest(1, (cardinality(p_query.terms) + 1) / 2);
    v_ids uuid[] := latest_withheld(p_scope, 100);
    v_any sparsevec;
BEGIN
    IF p_scope.withheld OR v_ids = '{}' THEN
        RETURN '{}';
    END IF;
    p_scope.withheld := true;
    p_query.vector := NULL;
    IF cardinality(v_ids) = 100 THEN
        v_ids := CASE WHEN has_large_space(p_scope)
            THEN v_ids || offer_by_words(p_scope, p_query, filed_norms(p_scope, p_query), 50)
            ELSE latest_withheld(p_scope, NULL) END;
    END IF;
    v_any := term_vector(p_query.terms);
    RETURN ARRAY(
        SELECT s.id
        FROM (SELECT DISTINCT unnest(v_ids) AS id) doubted, eligible_memory(p_scope, p_query.filter, doubted.id) s,
            LATERAL (
                SELECT terms FROM cue WHERE tenant = p_scope.tenant AND space = s.space AND memory = s.id OFFSET 0) c
        WHERE is_withheld(s.label) AND CASE WHEN inner_product(c.terms, v_any) >= v_needed THEN v_needed <= (
            SELECT count(*) FROM unnest(p_query.terms) term
            WHERE inner_product(c.terms, term_vector(ARRAY[term])) > 0) END
        LIMIT 100);
END
$$;
