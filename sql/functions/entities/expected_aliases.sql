-- The aliases that a tenant's ledger declares and does not retract.
CREATE OR REPLACE FUNCTION expected_aliases(p_tenant text) RETURNS SETOF alias
LANGUAGE sql STABLE AS $$
    WITH act AS MATERIALIZED (
        SELECT e.id, e.body::jsonb AS body, e.verdict::jsonb -> 'effect' AS effect, a.fields
        FROM attachment a JOIN entry e ON e.tenant = a.tenant AND e.id = a.entry
        WHERE a.tenant = p_tenant AND e.operation = 'alias' AND e.refusal IS NULL
    )

    SELECT p_tenant, coalesce(body ->> 'space', 'default'),
        entity_key(fields ->> one), entity_key(fields ->> other), id,
        (effect ->> 'classification')::classification, (effect ->> 'origin')::origin
    FROM act, (VALUES ('name', 'same_as'), ('same_as', 'name')) way (one, other)
    WHERE NOT effect ? 'retracted'
        AND id::text NOT IN (SELECT jsonb_array_elements_text(effect -> 'retracted') FROM act)
$$;
