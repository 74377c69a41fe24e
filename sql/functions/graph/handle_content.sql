-- Across a link, a memory that is absent and one that is out of scope give the same answer.
CREATE OR REPLACE FUNCTION handle_content(p_req request) RETURNS reply
LANGUAGE plpgsql AS $$
DECLARE
    v_offset constant integer := p_req.args -> 'offset';
    v_limit constant integer := p_req.args -> 'limit';
    v_reply reply;
    v_hit jsonb;
    v_page text;
BEGIN
    v_reply := CASE WHEN p_req.args ? 'link'
        THEN disclose_remote(p_req, open_walk(p_req), ARRAY[(p_req.args ->> 'memory')::uuid])
        ELSE handle_get(p_req) END;
    v_hit := v_reply.answer -> 'hits' -> 0;
    IF is_withheld((v_hit ->> 'label')::label) AND NOT (scope_for(p_req, '{}')).withheld THEN
        PERFORM refuse('withheld', p_req.args ->> 'memory');  -- also from a reviewer: pages go into a model's context
    END IF;
    v_page := substr(v_hit ->> 'text', v_offset + 1, v_limit);
    v_reply.answer := v_reply.answer - 'hits' || jsonb_build_object(
        'found', v_hit IS NOT NULL, 'id', p_req.args -> 'memory',
        'side', CASE WHEN p_req.args ? 'link' THEN 'remote' ELSE 'home' END,
        'text', v_page, 'summary', v_hit -> 'summary',
        'origin', v_hit -> 'origin', 'label', v_hit -> 'label', 'at', v_hit -> 'at',
        'offset', v_offset, 'total_chars', length(v_hit ->> 'text'),
        'next_offset', CASE WHEN v_offset + v_limit < length(v_hit ->> 'text') THEN v_offset + v_limit END);
    RETURN CASE WHEN p_req.args ? 'link' THEN mark_as_outside(p_req, v_reply, ARRAY[v_page, v_hit ->> 'summary'])
        ELSE v_reply END;
END
$$;
