-- The current memory that a new one seems to revise, among those that its writer can read. Most saves revise nothing,
-- so unless the text tells of a change, only a lone fact in a small space is looked into.
CREATE OR REPLACE FUNCTION may_correct(p_req request, p_id uuid, p_draft draft) RETURNS uuid
LANGUAGE plpgsql AS $$
DECLARE
    v_revises constant boolean := (
        SELECT revises FROM cue WHERE tenant = p_req.tenant AND space = p_draft.space AND memory = p_id);
    v_later constant standing := (SELECT s FROM standing s WHERE tenant = p_req.tenant AND id = p_id);
    v_scope scope;
    v_near uuid[];
BEGIN
    IF (NOT v_revises AND in_conversation(v_later)) OR NOT may(p_req.caller, 'recall') THEN
        RETURN NULL;
    END IF;
    v_scope := scope_for(p_req, ARRAY[p_draft.space]);
    IF p_draft.vectors IS NOT NULL
        AND NOT EXISTS (SELECT FROM large_space WHERE tenant = p_req.tenant AND space = p_draft.space) THEN
        v_near := nearest_readable(v_scope, p_draft.space, p_draft.vectors[1], 6);
    ELSIF v_revises THEN
        v_near := ARRAY(
            SELECT id FROM unnest(shortlist(v_scope, understand(left(p_draft.text, 1000), NULL, p_req.at), 6)));
    END IF;
    RETURN (
        SELECT near.id FROM unnest(v_near) near (id),
            LATERAL (SELECT s FROM standing s WHERE tenant = p_req.tenant AND id = near.id OFFSET 0) earlier
        WHERE ((earlier.s).successor IS NULL OR NOT is_in_sight(v_scope, (earlier.s).successor))
            AND seems_to_revise(earlier.s, v_later, v_revises)
        LIMIT 1);
END
$$;
