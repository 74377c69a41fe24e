-- The hits are the memory's sources, as far as the caller may read them; a source can lie in any space.
CREATE OR REPLACE FUNCTION handle_provenance(p_req request) RETURNS reply
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_id constant uuid := p_req.args ->> 'memory';
    v_scope scope := scope_of_memory(p_req, v_id);
    v_sources constant uuid[] := (SELECT derived_from FROM standing WHERE tenant = p_req.tenant AND id = v_id);
    v_reply reply;
BEGIN
    v_scope.spaces := ARRAY(
        SELECT DISTINCT s.space FROM standing s
        WHERE s.tenant = p_req.tenant AND s.id = ANY (v_sources) AND may_read(p_req.caller, s));
    v_reply := disclose(p_req, v_scope, coalesce(v_sources, '{}'));
    v_reply.answer := v_reply.answer || (
        SELECT jsonb_build_object(
            'saved_in', describe_entry(e) - 'memories',  -- the rest of its batch may be hidden
            'digest', hex(m.digest),
            'epoch', e.envelope::jsonb -> 'epoch', 'custodial', e.verdict::jsonb ? 'custodial',
            'review_notes', CASE WHEN may(p_req.caller, 'review') THEN review_notes(p_req.tenant, v_id) END,
            'sealed', NOT EXISTS (SELECT FROM unsealed u WHERE u.tenant = p_req.tenant AND u.entry = e.id),
            'passages', (SELECT count(*) FROM passage p JOIN standing s ON s.tenant = p.tenant AND s.id = p.memory
                WHERE p.tenant = p_req.tenant AND p.memory = v_id AND p.entry = s.embedding))
        FROM memory m JOIN entry e ON e.tenant = m.tenant AND e.id = m.entry
        WHERE m.tenant = p_req.tenant AND m.id = v_id);
    RETURN v_reply;
END
$$;
