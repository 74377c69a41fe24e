-- A caller may lower its origin or raise its class, and never the reverse of what the grant and the sources give.
CREATE OR REPLACE FUNCTION derive_provenance(p_req request, p_draft draft) RETURNS draft
LANGUAGE plpgsql AS $$
DECLARE
    v_id uuid;
    v_source standing;
BEGIN
    p_draft.origin := least((p_req.caller).origin, (p_draft.fields ->> 'origin')::origin);
    p_draft.class := least('internal', (p_req.caller).class);
    IF p_draft.fields ? 'classification' THEN
        p_draft.class := p_draft.fields ->> 'classification';
    ELSIF p_draft.fields ? 'supersedes' THEN  -- the correction of a secret is as secret
        p_draft.class := greatest(p_draft.class, (
            SELECT class FROM standing s
            WHERE tenant = p_req.tenant AND id = (p_draft.fields ->> 'supersedes')::uuid
                AND may_read(p_req.caller, s)));
    END IF;
    FOREACH v_id IN ARRAY coalesce(p_draft.derived_from, '{}') LOOP
        SELECT * INTO v_source FROM standing WHERE tenant = p_req.tenant AND id = v_id;
        IF (may_read(p_req.caller, v_source)) IS NOT TRUE THEN
            PERFORM refuse('not_found', 'derived_from names ' || v_id);
        END IF;
        p_draft.origin := least(p_draft.origin, v_source.origin);
        p_draft.class := greatest(p_draft.class, v_source.class);
    END LOOP;
    RETURN heed_evidence(p_req, p_draft);
END
$$;
