-- The phases of docs/formats/verification.md. Being STABLE, all of it sees one snapshot, whatever is written meanwhile.
CREATE OR REPLACE FUNCTION amber.verify_tenant(
    tenant text, checkpoints text[] DEFAULT '{}', resume boolean DEFAULT false
)
RETURNS SETOF verification
LANGUAGE plpgsql STABLE SECURITY DEFINER AS $$
DECLARE
    v_sealed constant bigint := (SELECT count(*) FROM leaf l WHERE l.tenant = $1);
    v_entries constant bigint := v_sealed + (SELECT count(*) FROM unsealed u WHERE u.tenant = $1);
    v_trusted constant bigint := (SELECT max((read_checkpoint(note)).size) FROM unnest(checkpoints) note WHERE resume);
    v_replay record;
    v_fault fault;
BEGIN
    SELECT * INTO v_replay FROM replay_faults(tenant, coalesce(v_trusted, 0));
    v_fault := coalesce(
        v_replay.of_log,
        CASE WHEN v_entries = 0 THEN fault_of('tenant_missing', 'its whole ledger is gone') END,
        tree_fault(tenant, checkpoints, resume),
        authority_fault(tenant),
        attachment_fault(tenant),
        v_replay.of_memory,
        (SELECT f FROM projection_faults(tenant) f WHERE NOT resume ORDER BY f.detail LIMIT 1));
    RETURN NEXT ROW(
        tenant, v_fault.reason IS NULL, v_fault.reason, v_fault.entry, v_fault.memory, v_fault.detail,
        v_entries, v_sealed,
        CASE WHEN (v_replay.of_log).reason IS NULL AND v_entries > 0
            THEN log_generation(tenant, NULL) END)::verification;
END
$$;

COMMENT ON FUNCTION amber.verify_tenant IS
'One tenant''s part of amber.verify_ledger, under the brain''s own master key.';
GRANT EXECUTE ON FUNCTION amber.verify_tenant TO amber_auditor;
