CREATE OR REPLACE FUNCTION handle_get(p_req request) RETURNS reply
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_id constant uuid := p_req.args ->> 'memory';
    v_reply constant reply := disclose(p_req, scope_of_memory(p_req, v_id), ARRAY[v_id]);
BEGIN
    IF v_reply.answer -> 'hits' = '[]' THEN
        PERFORM refuse('damaged', v_id::text);
    END IF;
    RETURN v_reply;
END
$$;
