CREATE OR REPLACE FUNCTION note_occurrence(p_req request, p_draft draft) RETURNS jsonb
LANGUAGE sql AS $$
    INSERT INTO occurrence (tenant, memory, entry, item, salt, details)
    VALUES (p_req.tenant, p_draft.id, p_req.entry, p_draft.item, p_draft.salt, p_draft.written);

    SELECT jsonb_build_object('id', id, 'origin', origin, 'classification', class, 'label', label, 'repeat', true)
    FROM standing WHERE tenant = p_req.tenant AND id = p_draft.id;
$$;
