-- A memory's versions and disputes, oldest first, and its own labels, occurrences and weights.
CREATE OR REPLACE FUNCTION handle_history(p_req request) RETURNS reply
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_id constant uuid := p_req.args ->> 'memory';
    v_scope constant scope := scope_of_memory(p_req, v_id);
    v_family constant uuid[] := family_of(v_scope, v_id);
    v_shown constant uuid[] := v_family[cardinality(v_family) - 999:];
    v_reply reply := disclose(p_req, v_scope, v_shown, NULL, lineage_extras(v_scope, v_shown));
BEGIN
    v_reply.answer := v_reply.answer || weight_history(p_req, v_id) || jsonb_build_object(
        'truncated', v_shown <> v_family,
        'supersessions', ARRAY(
            SELECT jsonb_build_object('old', e.old, 'new', e.new, 'state', e.state, 'entry', e.entry)
            FROM unnest(v_shown) WITH ORDINALITY f (id, n)
            JOIN supersession e ON e.tenant = p_req.tenant AND e.new = f.id
            WHERE e.old = ANY (v_family) ORDER BY f.n),
        'labels', ARRAY(
            SELECT jsonb_build_object(
                'label', l.label, 'reasons', coalesce(l.reasons, '{}'),
                'entry', l.entry, 'by', e.identity, 'at', e.decided_at)
            FROM label_event l JOIN entry e ON e.tenant = l.tenant AND e.id = l.entry
            WHERE l.tenant = p_req.tenant AND l.memory = v_id ORDER BY l.n),
        'occurrences', 1 + (SELECT count(*) FROM occurrence WHERE tenant = p_req.tenant AND memory = v_id));
    RETURN v_reply;
END
$$;
