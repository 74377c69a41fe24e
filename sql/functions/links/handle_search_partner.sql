CREATE OR REPLACE FUNCTION handle_search_partner(p_req request) RETURNS reply
LANGUAGE plpgsql AS $$
DECLARE
    v_walk constant walk := open_walk(p_req);
    v_scope constant scope := v_walk.sides[2].scope;
    v_ids uuid[];
    v_scores jsonb;
    v_reply reply;
BEGIN
    SELECT coalesce(array_agg(id), '{}'), jsonb_object_agg(id, round(score::numeric, 4)) INTO v_ids, v_scores
    FROM search_memories(
        v_scope, p_req.args ->> 'query', CASE WHEN v_scope.model IS NOT NULL THEN p_req.vector END,
        (p_req.args -> 'k')::integer);
    v_reply := disclose_remote(p_req, v_walk, v_ids);
    v_reply.answer := v_reply.answer || jsonb_build_object('hits', ARRAY(
        SELECT hit || jsonb_build_object('score', v_scores -> (hit ->> 'id'))
        FROM jsonb_array_elements(v_reply.answer -> 'hits') hit));
    RETURN mark_as_outside(p_req, v_reply, ARRAY(
        SELECT concat_ws(E'\n', hit ->> 'summary', hit ->> 'text')
        FROM jsonb_array_elements(v_reply.answer -> 'hits') hit));
END
$$;
