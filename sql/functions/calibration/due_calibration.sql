CREATE OR REPLACE FUNCTION amber.due_calibration(tenant text) RETURNS jsonb
LANGUAGE plpgsql SECURITY DEFINER AS $$
DECLARE
    v_votes bigint;
    v_fit jsonb;
    v_last jsonb;
BEGIN
    PERFORM pg_advisory_xact_lock(lock_key(tenant, ':calibration'));
    SELECT count(*) INTO v_votes FROM vote v WHERE v.tenant = due_calibration.tenant AND v.score IS NOT NULL;
    IF v_votes < 20 THEN
        RETURN NULL;
    END IF;
    SELECT to_jsonb(f) INTO v_fit FROM fit_calibration(tenant) f;
    SELECT e.body::jsonb INTO v_last FROM calibration_for(tenant) c JOIN entry e ON e.id = c.entry
    WHERE e.tenant = due_calibration.tenant;
    IF abs((v_fit -> 'slope')::integer - (v_last -> 'slope')::integer) < 200
        AND abs((v_fit -> 'intercept')::integer - (v_last -> 'intercept')::integer) < 200 THEN
        RETURN NULL;
    END IF;
    RETURN v_fit || jsonb_build_object(
        'votes', v_votes,
        'n', (SELECT coalesce(max(c.n), 0) + 1 FROM calibration c WHERE c.tenant = due_calibration.tenant));
END
$$;

COMMENT ON FUNCTION amber.due_calibration IS
'The body of a new snapshot, once there are twenty votes and the fit has moved by 0.02; otherwise null.';
GRANT EXECUTE ON FUNCTION amber.due_calibration TO amber_housekeeper;
