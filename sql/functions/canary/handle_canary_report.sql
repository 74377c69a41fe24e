-- Each canary, or the one named by its id or marker, with the boundaries that it has met: counts, and the latest 200 in
-- order. A memory that the caller may not read is left out.
CREATE OR REPLACE FUNCTION handle_canary_report(p_req request) RETURNS reply
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_named constant text := p_req.args ->> 'canary';
    v_id constant text := coalesce((canaries_in(p_req.tenant, v_named))[1], lower(v_named));
    v_canaries jsonb;
BEGIN
    SELECT jsonb_agg(jsonb_build_object(
        'id', c.canary, 'marker', canary_marker(p_req.secret, c.canary), 'note', a.fields -> 'note', 'by', i.identity,
        'at', i.decided_at, 'met', met.count, 'events', coalesce(met.events[met.count - 199:], '{}')
    ) ORDER BY i.decided_at)
    INTO v_canaries
    FROM canary_event c
    JOIN entry i ON i.tenant = c.tenant AND i.id = c.entry
    LEFT JOIN attachment a ON a.tenant = c.tenant AND a.entry = c.entry
    CROSS JOIN LATERAL (
        SELECT count(*), array_agg(jsonb_build_object(
            'boundary', v.boundary, 'at', e.decided_at, 'by', e.identity, 'operation', e.operation, 'entry', e.id,
            'memory', v.memory, 'tool', CASE WHEN e.operation LIKE 'check_tool%' THEN e.body::jsonb -> 'tool' END
        ) ORDER BY e.decided_at, v.n) AS events
        FROM canary_event v JOIN entry e ON e.tenant = v.tenant AND e.id = v.entry
        WHERE v.tenant = c.tenant AND v.canary = c.canary AND v.boundary <> 'ISSUED' AND (v.memory IS NULL OR (
            SELECT may_read(p_req.caller, s) FROM standing s WHERE s.tenant = v.tenant AND s.id = v.memory))) met
    WHERE c.tenant = p_req.tenant AND c.boundary = 'ISSUED' AND coalesce(c.canary = v_id, true);
    IF v_canaries IS NULL AND v_named IS NOT NULL THEN
        PERFORM refuse('unknown_canary');
    END IF;
    RETURN ROW('{}', jsonb_build_object('canaries', coalesce(v_canaries, '[]')))::reply;
END
$$;
