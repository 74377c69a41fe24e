CREATE OR REPLACE FUNCTION amber.verify_ledger(
    only_tenant text DEFAULT null, master_key text DEFAULT null, checkpoints text DEFAULT null, resume boolean DEFAULT false
) RETURNS SETOF verification
LANGUAGE sql STABLE SECURITY DEFINER AS $$
    WITH held AS (SELECT note, (read_checkpoint(note)).tenant FROM unnest(split_checkpoints($3)) note),

    announced AS MATERIALIZED (SELECT unnest(amber.announced_tenants() || '_brain'::text) AS name),

    found AS MATERIALIZED (
        SELECT v.* FROM (
            SELECT name COLLATE "C" FROM announced UNION SELECT tenant FROM held UNION SELECT $1 WHERE $1 IS NOT NULL
            UNION SELECT stored_tenants()
        ) t (name), amber.verify_tenant(t.name, ARRAY(SELECT note FROM held WHERE tenant = t.name), $4) v
        WHERE t.name IN (coalesce($1, t.name), '_brain')
    )

    SELECT f.tenant, (f.ok AND (o).reason IS NULL), coalesce((o).reason, f.reason),
        CASE WHEN (o).reason IS NULL THEN f.entry END, CASE WHEN (o).reason IS NULL THEN f.memory END,
        coalesce((o).detail, f.detail), f.entries, f.sealed, f.generation
    FROM found f, LATERAL (SELECT CASE
        WHEN lower(btrim($2, E' \r\n')) <> coalesce((SELECT hex(b.master_key) FROM brain b), '')
            THEN fault_of('master_mismatch', 'the brain''s master key is not the one that was given')
        WHEN f.entries > 0 AND f.tenant NOT IN (SELECT name FROM announced)
            AND (SELECT generation IS NOT NULL FROM found WHERE tenant = '_brain')
            THEN fault_of('tenant_unannounced', 'the ledger of _brain does not announce it')
    END AS o OFFSET 0) overriding
    ORDER BY f.tenant COLLATE "C"
$$;

COMMENT ON FUNCTION amber.verify_ledger IS
'One row a tenant, with its first fault. Give it the master key and checkpoints that you keep outside the database.';
GRANT EXECUTE ON FUNCTION amber.verify_ledger TO amber_auditor;
