-- The tenant's requests wait meanwhile. Evidence is never changed, and nothing is built on a log that does not verify.
CREATE OR REPLACE FUNCTION amber.rebuild(tenant text, checkpoints text[] DEFAULT '{}') RETURNS void
LANGUAGE plpgsql SECURITY DEFINER AS $$
DECLARE
    v_fault fault;
    v_area text;
BEGIN
    PERFORM exclude_requests(tenant, 'notary');
    PERFORM pg_advisory_xact_lock(lock_key(tenant, ' log'));
    v_fault := coalesce(
        (replay_faults(tenant, 0)).of_log,
        CASE WHEN NOT EXISTS (SELECT FROM mandates(tenant))
            THEN fault_of('tenant_missing', 'its whole ledger is gone') END,
        tree_fault(tenant, checkpoints, false));
    IF v_fault.reason IS NOT NULL THEN
        PERFORM raise_refusal(jsonb_build_object(
            'code', 'log_damaged', 'detail', v_fault.detail, 'reason', v_fault.reason, 'entry', v_fault.entry));
    END IF;
    PERFORM restore_authority(tenant);
    PERFORM restore_memories(tenant);
    FOR v_area IN SELECT projection_areas() LOOP
        EXECUTE format('SELECT %I($1)', 'rebuild_' || v_area) USING tenant;
    END LOOP;
END
$$;

COMMENT ON FUNCTION amber.rebuild IS 'Housekeeper: makes every projection and search index again from the evidence.';
GRANT EXECUTE ON FUNCTION amber.rebuild TO amber_housekeeper;
