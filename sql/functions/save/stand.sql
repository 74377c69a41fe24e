-- Gives a new memory its standing and its first label, and returns that label's fact.
CREATE OR REPLACE FUNCTION stand(p_req request, p_draft draft) RETURNS jsonb
LANGUAGE plpgsql AS $$
DECLARE
    v_at constant timestamptz := coalesce((p_draft.details ->> 'at')::timestamptz, p_req.at);
    v_tags constant text[] := texts(p_draft.details -> 'tags');
BEGIN
    INSERT INTO standing (
        tenant, id, space, ord, at, saved_at, writer, class, origin, label,
        seal, embedding, thread, speaker, tags, derived_from, metadata, entities)
    VALUES (
        p_req.tenant, p_draft.id, p_draft.space, p_draft.ord, v_at, p_req.at, (p_req.caller).name,
        p_draft.class, p_draft.origin, p_draft.label,
        seal_of(p_req.secret, p_draft.id, p_draft.digest, p_draft.label),
        CASE WHEN p_draft.vectors IS NOT NULL THEN p_req.entry END,
        p_draft.details ->> 'thread', p_draft.details ->> 'speaker', v_tags, p_draft.derived_from,
        p_draft.details -> 'metadata', note_mentions(p_req.tenant, p_draft, v_at, p_draft.ord));
    RETURN chain_label(p_req, p_draft.id, p_draft.digest, p_draft.label, p_draft.reasons, 1, NULL);
END
$$;
