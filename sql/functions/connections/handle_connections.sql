CREATE OR REPLACE FUNCTION handle_connections(p_req request) RETURNS reply
LANGUAGE plpgsql AS $$
DECLARE
    v_relation constant text := p_req.args ->> 'relation';
    v_given constant uuid[] := array_remove(ARRAY[(p_req.args ->> 'anchor_event_id')::uuid], NULL);
    v_walk walk;
    v_anchor uuid;
    v_reference moment;
    v_entry record;
    v_found record;
    v_reply reply;
BEGIN
    PERFORM check_connection_request(p_req.args);
    v_walk := open_walk(p_req, v_given);
    IF v_given <> '{}' THEN
        SELECT e.memory, e.at, e.ord INTO v_anchor, v_reference.at, v_reference.ord
        FROM events_in(v_walk.sides[1].scope, current_versions(v_walk.sides[1].scope, v_given)) e;
        IF NOT FOUND THEN
            PERFORM refuse('not_found', v_given[1]::text);
        END IF;
    ELSE  -- what happened at the very time is neither before nor after it
        v_reference := ROW(
            (p_req.args ->> 'reference_time')::timestamptz,
            CASE v_relation WHEN 'after' THEN 9223372036854775807 ELSE 0 END);
    END IF;

    v_entry := enter_graph(v_walk, p_req.args, v_anchor);
    v_found := expand_rounds(v_walk, p_req.args, v_entry.seeds, v_entry.bridges,
        CASE WHEN v_relation <> 'explore' THEN v_entry.axis END, v_anchor, v_reference);
    v_reply := disclose_walk(p_req, v_walk, ARRAY(SELECT (c ->> 'id')::uuid FROM unnest(v_found.candidates) c));
    v_reply.answer := v_reply.answer - 'hits' || jsonb_build_object(
        'relation', v_relation,
        'candidates', describe_candidates(v_walk, ARRAY(
            SELECT c FROM unnest(v_found.candidates) c WHERE NOT v_reply.answer -> 'damaged' ? (c ->> 'id'))),
        'partial', v_found.partial,
        -- The partner is reached only over bridges, so nothing can be said to be absent there.
        'grounding', CASE WHEN v_relation = 'explore' THEN 'exploration'
            WHEN v_walk.link IS NOT NULL AND v_entry.grounding = 'absent' THEN 'weak' ELSE v_entry.grounding END,
        'grounding_basis', jsonb_strip_nulls(v_entry.basis || jsonb_build_object(
            'seeds', v_entry.seeds,
            'remote_entry_not_searched', CASE WHEN v_walk.link IS NOT NULL THEN true END,
            'contrast_protocol', CASE v_relation WHEN 'contrast'
                THEN 'These are close in meaning, as a contradiction also is. Read them and judge.' END)));
    RETURN v_reply;
END
$$;
