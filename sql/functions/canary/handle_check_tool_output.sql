-- Whatever passes this boundary is external from now on. The text is not kept: it may hold a credential.
CREATE OR REPLACE FUNCTION handle_check_tool_output(p_req request) RETURNS reply
LANGUAGE plpgsql AS $$
DECLARE
    v_reply reply := inspect_at(p_req, 'EXPOSED');
BEGIN
    v_reply.effect := v_reply.effect
        || jsonb_build_object('marks', remember_outside_text(p_req.tenant, p_req.entry, p_req.args ->> 'text'));
    RETURN v_reply;
END
$$;
