-- Text that the writer was shown keeps its origin and class when it is saved again, and text from outside is external.
CREATE OR REPLACE FUNCTION heed_evidence(p_req request, p_draft draft) RETURNS draft
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_any record;
    v_source record;
BEGIN
    SELECT EXISTS (SELECT FROM shown WHERE tenant = p_req.tenant AND identity = (p_req.caller).name) AS shown,
        EXISTS (SELECT FROM outside_mark WHERE tenant = p_req.tenant) AS marks INTO v_any;
    IF v_any.shown THEN
        SELECT min(s.origin) AS origin, max(s.class) AS class INTO v_source
        FROM shown h, LATERAL (SELECT * FROM standing WHERE tenant = p_req.tenant AND id = h.memory OFFSET 0) s
        WHERE h.tenant = p_req.tenant AND h.identity = (p_req.caller).name AND h.copy = copy_key(p_draft.text);
        p_draft.origin := least(p_draft.origin, v_source.origin);
        p_draft.class := greatest(p_draft.class, v_source.class);
    END IF;
    IF v_any.marks AND p_draft.origin > 'external' AND came_from_outside(p_req, p_draft) THEN
        p_draft.origin := 'external';
    END IF;
    RETURN p_draft;
END
$$;
