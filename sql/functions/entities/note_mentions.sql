-- Files a new memory under its entities, and returns their keys for its standing.
CREATE OR REPLACE FUNCTION note_mentions(p_tenant text, p_draft draft, p_at timestamptz, p_ord bigint) RETURNS text[]
LANGUAGE plpgsql AS $$
DECLARE
    v_cue entity_cue;
    v_keys text[] := '{}';
BEGIN
    FOREACH v_cue IN ARRAY entities_of(p_draft.text, p_draft.details) LOOP
        INSERT INTO mention (tenant, space, entity, at, ord, memory, subject, name, kind)
        VALUES (p_tenant, p_draft.space, v_cue.entity, p_at, p_ord, p_draft.id, v_cue.subject, v_cue.name, v_cue.kind);
        v_keys := v_keys || v_cue.entity;
    END LOOP;
    RETURN v_keys;
END
$$;
