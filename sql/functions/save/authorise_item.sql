-- Spaces that start with _ are the master's, so that nobody else can add to the guide.
CREATE OR REPLACE FUNCTION authorise_item(p_req request, p_draft draft) RETURNS draft
LANGUAGE plpgsql AS $$
BEGIN
    IF NOT space_granted((p_req.caller).spaces, p_draft.space) THEN
        PERFORM refuse('space_not_granted', p_draft.space);
    ELSIF starts_with(p_draft.space, '_') AND (p_req.caller).name <> 'master' THEN
        PERFORM refuse('reserved_space', p_draft.space);
    ELSIF p_draft.fields ? 'supersedes' AND NOT EXISTS (
        SELECT FROM standing
        WHERE tenant = p_req.tenant AND id = (p_draft.fields ->> 'supersedes')::uuid AND space = p_draft.space
    ) THEN
        PERFORM refuse('not_found', format('supersedes names no memory in the space %s', p_draft.space));
    END IF;
    RETURN derive_provenance(p_req, p_draft);
END
$$;
