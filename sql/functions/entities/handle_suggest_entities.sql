CREATE OR REPLACE FUNCTION handle_suggest_entities(p_req request) RETURNS reply
LANGUAGE plpgsql AS $$
DECLARE
    v_walk constant walk := open_walk(p_req);
    v_reply reply := disclose_walk(p_req, v_walk, '{}');
BEGIN
    v_reply.answer := v_reply.answer - 'hits'
        || jsonb_build_object('suggestions', known_entities_in(v_walk.sides[1].scope, p_req.args ->> 'text', '{}'));
    RETURN v_reply;
END
$$;
