-- A correction of a memory that has been corrected since goes to the end of its line, so that the line never forks.
-- Superseding is as strong as deleting: without the standing for it, the correction is kept as a dispute.
CREATE OR REPLACE FUNCTION supersede(p_req request, p_draft draft) RETURNS jsonb
LANGUAGE plpgsql AS $$
DECLARE
    v_named constant uuid := p_draft.fields ->> 'supersedes';
    v_old standing;
    v_allowed boolean := p_draft.label < 'disputed';
BEGIN
    -- No reversal cuts the line meanwhile, and corrections take turns at its end.
    PERFORM pg_advisory_xact_lock_shared(lock_key(p_req.tenant, ':reversal'));
    v_old.successor := v_named;
    WHILE v_old.successor IS NOT NULL AND v_allowed LOOP
        SELECT * INTO STRICT v_old FROM standing WHERE tenant = p_req.tenant AND id = v_old.successor;
        IF v_old.successor IS NULL THEN
            SELECT * INTO v_old FROM standing WHERE tenant = p_req.tenant AND id = v_old.id FOR NO KEY UPDATE;
        END IF;
        v_allowed := may_read(p_req.caller, v_old) AND p_draft.origin >= v_old.origin;
    END LOOP;

    IF v_allowed THEN
        UPDATE standing SET successor = p_draft.id WHERE tenant = p_req.tenant AND id = v_old.id;
    ELSE
        v_old.id := v_named;
    END IF;
    INSERT INTO supersession (tenant, new, old, state, entry)
    VALUES (p_req.tenant, p_draft.id, v_old.id, CASE WHEN v_allowed THEN 'effective' ELSE 'dispute' END, p_req.entry);
    RETURN jsonb_build_object(
        'old', v_old.id, 'new', p_draft.id, 'state', CASE WHEN v_allowed THEN 'effective' ELSE 'dispute' END);
END
$$;
