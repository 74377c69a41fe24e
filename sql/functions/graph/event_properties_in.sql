-- order_index counts the thread's events as this reader sees them, so it has no gaps to give hidden ones away.
CREATE OR REPLACE FUNCTION event_properties_in(p_scope scope, p_ids uuid[], p_wanted text[])
RETURNS TABLE (memory uuid, properties jsonb)
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_positions jsonb;
BEGIN
    IF 'order_index' = ANY (p_wanted) THEN
        SELECT jsonb_object_agg(turn.id, turn.position) INTO v_positions
        FROM (
            SELECT s.space, s.thread, max(s.ord) AS last, jsonb_object_agg(s.id, 1) AS asked
            FROM unnest(p_ids) i, event_by_id(ROW(p_scope.*), i) s WHERE s.thread IS NOT NULL GROUP BY 1, 2
        ) t, LATERAL (
            SELECT w.id, row_number() OVER (ORDER BY w.ord) - 1 AS position FROM walkable(ROW(p_scope.*)) w
            WHERE w.space = t.space AND w.thread = t.thread AND w.ord <= t.last) turn
        WHERE t.asked ? turn.id::text;
    END IF;
    RETURN QUERY
    SELECT s.id, (
        SELECT jsonb_object_agg(property, CASE property
            WHEN 'id' THEN to_jsonb(s.id)
            WHEN 'summary' THEN (
                SELECT to_jsonb(coalesce(m.details ->> 'summary', left(m.text, 200))) FROM memory m
                WHERE m.tenant = s.tenant AND m.id = s.id)
            WHEN 'timestamp' THEN to_jsonb(s.at)
            WHEN 'order_index' THEN v_positions -> s.id::text
            WHEN 'thread' THEN to_jsonb(s.thread)
            WHEN 'speaker' THEN to_jsonb(s.speaker)
            WHEN 'space' THEN to_jsonb(s.space)
            WHEN 'origin' THEN to_jsonb(s.origin)
            WHEN 'label' THEN to_jsonb(s.label)
            WHEN 'weight' THEN to_jsonb(s.weight / 1000::float8)
            WHEN 'tags' THEN to_jsonb(coalesce(s.tags, '{}'))
        END) FROM unnest(p_wanted) property)
    FROM unnest(p_ids) i, event_by_id(ROW(p_scope.*), i) s;
END
$$;
