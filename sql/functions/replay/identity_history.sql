-- Each identity as it stood after each of the master's entries about it.
CREATE OR REPLACE FUNCTION identity_history(p_tenant text) RETURNS TABLE (place bigint, state identity, problem fault)
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_mandate record;
BEGIN
    FOR v_mandate IN
        SELECT m.*, CASE m.operation WHEN 'open_tenant' THEN 'notary' ELSE m.body ->> 'identity' END AS name
        FROM mandates(p_tenant) m WHERE m.operation IN ('open_tenant', 'enroll', 'grant', 'revoke')
        ORDER BY name, m.place
    LOOP
        IF state.name IS DISTINCT FROM v_mandate.name THEN
            state := jsonb_populate_record(
                NULL::identity, jsonb_build_object('tenant', p_tenant, 'name', v_mandate.name) || '{
                "epoch": 0, "operations": [], "spaces": [], "clearance": 1, "class": "public", "origin": "external"}');
        END IF;
        place := v_mandate.place;
        problem := NULL;
        BEGIN
            state := after_mandate(state, v_mandate.id, v_mandate.operation, v_mandate.body);
        EXCEPTION WHEN SQLSTATE 'AM002' OR data_exception THEN
            problem := caught(SQLSTATE, SQLERRM, place, v_mandate.id, NULL);
        END;
        RETURN NEXT;
    END LOOP;
END
$$;
