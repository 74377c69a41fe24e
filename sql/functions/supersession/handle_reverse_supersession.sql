CREATE OR REPLACE FUNCTION handle_reverse_supersession(p_req request) RETURNS reply
LANGUAGE plpgsql AS $$
DECLARE
    v_new constant uuid := p_req.args ->> 'memory';
    v_old standing;
BEGIN
    IF is_distrusted(p_req) THEN
        PERFORM refuse('distrusted');
    END IF;
    PERFORM scope_of_memory(p_req, v_new);
    IF (p_req.caller).origin = 'external'
        AND (SELECT origin FROM standing WHERE tenant = p_req.tenant AND id = v_new) > 'external' THEN
        PERFORM refuse('origin_too_low', v_new::text);
    END IF;
    PERFORM pg_advisory_xact_lock(lock_key(p_req.tenant, ':reversal'));
    SELECT s.* INTO v_old FROM supersession e JOIN standing s ON s.tenant = e.tenant AND s.id = e.old
    WHERE e.tenant = p_req.tenant AND e.new = v_new;
    UPDATE standing SET successor = NULL WHERE tenant = p_req.tenant AND id = v_old.id AND successor = v_new;
    IF NOT FOUND OR NOT may_read(p_req.caller, v_old) THEN
        PERFORM refuse('not_a_correction', v_new::text);
    END IF;
    UPDATE supersession SET state = 'reversed', entry = p_req.entry WHERE tenant = p_req.tenant AND new = v_new;
    RETURN ROW(jsonb_build_object(
        'supersessions', ARRAY[jsonb_build_object('old', v_old.id, 'new', v_new, 'state', 'reversed')]), NULL)::reply;
END
$$;
