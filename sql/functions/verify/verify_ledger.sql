CREATE OR REPLACE FUNCTION amber.verify_ledger(
    only_tenant text DEFAULT null, master_key text DEFAULT null,
    checkpoints text DEFAULT null, resume boolean DEFAULT false
) RETURNS SETOF verification
LANGUAGE plpgsql STABLE SECURITY DEFINER AS $$
DECLARE
    v_held constant text[] := split_checkpoints(checkpoints);
    v_announced constant text[] := amber.announced_tenants() || '_brain'::text;
    v_stored constant text[] := (amber.export_plan(false)).tenants;
    v_master constant text := (SELECT hex(b.master_key) FROM brain b);
    v_roster_holds boolean;
    v_row verification;
    v_tenant text;
    v_notes text[];
    v_fault fault;
BEGIN
    FOR v_tenant, v_notes IN
        SELECT name, array_remove(array_agg(note), NULL) FROM (
            SELECT unnest(v_announced || v_stored || only_tenant), NULL
            UNION ALL SELECT (read_checkpoint(note)).tenant, note FROM unnest(v_held) note) known (name, note)
        WHERE name IN (coalesce(only_tenant, name), '_brain')
        GROUP BY name ORDER BY name <> '_brain', name COLLATE "C"
    LOOP
        SELECT * INTO v_row FROM amber.verify_tenant(v_tenant, v_notes, resume IS TRUE);
        v_roster_holds := coalesce(v_roster_holds, v_row.generation IS NOT NULL);
        v_fault := CASE
            WHEN lower(btrim(master_key, E' \r\n')) <> coalesce(v_master, '')
                THEN fault_of('master_mismatch', 'the brain''s master key is not the one that was given')
            WHEN v_roster_holds AND v_row.entries > 0 AND v_tenant <> ALL (v_announced)
                THEN fault_of('tenant_unannounced', 'the ledger of _brain does not announce it')
        END;
        RETURN NEXT CASE WHEN v_fault.reason IS NULL THEN v_row ELSE ROW(
            v_tenant, false, v_fault.reason, NULL, NULL, v_fault.detail, v_row.entries, v_row.sealed, v_row.generation
        )::verification END;
    END LOOP;
END
$$;

COMMENT ON FUNCTION amber.verify_ledger IS
'One row a tenant, with its first fault. Give it the master key and checkpoints that you keep outside the database.';
GRANT EXECUTE ON FUNCTION amber.verify_ledger TO amber_auditor;
