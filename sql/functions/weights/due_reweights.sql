CREATE OR REPLACE FUNCTION amber.due_reweights(tenant text, most integer DEFAULT 50) RETURNS SETOF jsonb
LANGUAGE plpgsql SECURITY DEFINER AS $$
DECLARE
    v_policy jsonb;
    v_memory uuid;
    v_case jsonb;
BEGIN
    -- As a request does, so that neither the policy nor anyone's trust changes before the reweights are in.
    PERFORM pg_advisory_xact_lock_shared(lock_key(tenant, 'notary'));
    SELECT t.policy INTO v_policy FROM tenant t WHERE t.tenant = due_reweights.tenant;
    FOR v_memory IN
        SELECT u.memory FROM unweighed u WHERE u.tenant = due_reweights.tenant LIMIT most FOR UPDATE SKIP LOCKED
    LOOP
        v_case := weight_case(tenant, v_memory, v_policy);
        IF (v_case -> 'old' <> v_case -> 'new') IS NOT TRUE THEN
            DELETE FROM unweighed u WHERE u.tenant = due_reweights.tenant AND u.memory = v_memory;
            v_case := NULL;
        END IF;
        RETURN NEXT v_case;
    END LOOP;
END
$$;

COMMENT ON FUNCTION amber.due_reweights IS
'Bodies for the housekeeper to sign, held until its transaction ends. A null is evidence that rounded to no change.';
GRANT EXECUTE ON FUNCTION amber.due_reweights TO amber_housekeeper;
