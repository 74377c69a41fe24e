-- False when the memory is already there.
CREATE OR REPLACE FUNCTION persist(p_req request, p_draft draft) RETURNS boolean
LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO memory (tenant, id, entry, item, digest, salt, details, text)
    VALUES (
        p_req.tenant, p_draft.id, p_req.entry, p_draft.item,
        p_draft.digest, p_draft.salt, p_draft.written, p_draft.text)
    ON CONFLICT DO NOTHING;
    RETURN FOUND;
END
$$;
