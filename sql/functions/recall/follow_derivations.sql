-- What the best memories were derived from, and what was derived from them, ranks a little below them.
CREATE OR REPLACE FUNCTION follow_derivations(p_scope scope, p_query query, p_candidates candidate[])
RETURNS candidate[]
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_ids uuid[];
    v_evidence float8[];
BEGIN
    SELECT array_agg(kin.id), array_agg(passed_on(seed.evidence, seed.factor) - 1.5 - ln(kin.among))
    INTO v_ids, v_evidence
    FROM unnest(p_candidates[:3]) seed, LATERAL (
        SELECT s.id, count(*) OVER () AS among
        FROM (
            SELECT unnest(derived_from) AS id FROM standing WHERE tenant = p_scope.tenant AND id = seed.id
            UNION ALL
            SELECT id FROM (
                SELECT tenant, id FROM standing
                WHERE derived_from @> ARRAY[seed.id] AND derived_from <> '{}' OFFSET 0) child
            WHERE tenant = p_scope.tenant
        ) related, eligible_memory(p_scope, p_query.filter, related.id) s) kin;
    RETURN lift(p_scope, p_query, p_candidates, 'lineage', v_ids, v_evidence);
END
$$;
