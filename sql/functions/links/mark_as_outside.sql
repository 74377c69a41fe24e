-- Remembers a partner's text as it is handed out, so that it is external if it is ever saved here.
CREATE OR REPLACE FUNCTION mark_as_outside(p_req request, p_reply reply, p_texts text[]) RETURNS reply
LANGUAGE sql AS $$
    SELECT p_reply.effect || jsonb_build_object(
        'marks', remember_outside_text(p_req.tenant, p_req.entry, array_to_string(p_texts, E'\n'))
    ), p_reply.answer
$$;
