-- Memories that wait for a verdict, oldest first, each with the reasons for its label.
CREATE OR REPLACE FUNCTION handle_review_queue(p_req request) RETURNS reply
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_limit constant integer := p_req.args ->> 'limit';
    v_space constant text := p_req.args ->> 'space';
    v_scope scope := scope_for(p_req, array_remove(ARRAY[v_space], null));
    v_after standing;
    v_page record;
    v_reply reply;
BEGIN
    SELECT * INTO v_after FROM standing s
    WHERE tenant = p_req.tenant AND id = (p_req.args ->> 'after')::uuid AND may_read(p_req.caller, s);
    IF NOT FOUND AND p_req.args ? 'after' THEN
        PERFORM refuse('not_found', 'after names no memory');
    END IF;
    SELECT coalesce(array_agg(s.id ORDER BY s.ord, s.id), '{}') AS ids, array_agg(DISTINCT s.space) AS spaces,
        array_agg(jsonb_build_object(
            'reasons', coalesce(l.reasons, '{}'), 'explanations', ARRAY(SELECT explain_reason(unnest(l.reasons)))
        ) ORDER BY s.ord, s.id) AS extras
    INTO v_page
    FROM (
        SELECT * FROM standing s
        WHERE tenant = p_req.tenant AND label BETWEEN 'disputed' AND 'poison_likely'
            AND (ord, id) > (coalesce(v_after.ord, 0), coalesce(v_after.id, p_req.entry))
            AND coalesce(space = v_space, true) AND may_read(p_req.caller, s)
        ORDER BY ord, id LIMIT v_limit + 1
    ) s, LATERAL (SELECT reasons FROM label_event WHERE tenant = s.tenant AND memory = s.id ORDER BY n DESC LIMIT 1) l;

    v_scope.spaces := v_page.spaces;
    v_scope.withheld := true;
    v_reply := disclose(p_req, v_scope, v_page.ids[:v_limit], null, v_page.extras);
    v_reply.answer := v_reply.answer
        || jsonb_build_object('next', CASE WHEN cardinality(v_page.ids) > v_limit THEN v_page.ids[v_limit] END);
    RETURN v_reply;
END
$$;
