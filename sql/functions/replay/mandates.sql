-- The master's accepted entries, with their places. Their signatures are for the walk to check.
CREATE OR REPLACE FUNCTION mandates(p_tenant text) RETURNS TABLE (place bigint, id uuid, operation text, body jsonb)
LANGUAGE sql STABLE AS $$
    SELECT placed.place, (placed.e).id, (placed.e).operation, jsonb_strip_nulls(json_or_null((placed.e).body))
    FROM (
        SELECT place_of(p_tenant, e.id), e
        FROM entry e WHERE e.tenant = p_tenant AND e.identity = 'master'
        UNION ALL
        SELECT u.place, (SELECT e FROM entry e WHERE e.tenant = p_tenant AND e.id = u.id)
        FROM unsealed_order(p_tenant) u
        OFFSET 0
    ) placed (place, e)
    WHERE placed.place IS NOT NULL AND (placed.e).identity = 'master' AND (placed.e).refusal IS NULL
$$;
