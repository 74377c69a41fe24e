-- Up to p_hops events after, or before, each of these in its thread. What the reader cannot see is not a hop.
CREATE OR REPLACE FUNCTION thread_neighbours_in(p_scope scope, p_ids uuid[], p_hops integer, p_forward boolean)
RETURNS TABLE (source uuid, target uuid, hops bigint)
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN QUERY
    SELECT s.id, n.id, n.hops
    FROM unnest(p_ids) i, event_by_id(ROW(p_scope.*), i) s, LATERAL (
        (SELECT w.id, row_number() OVER (ORDER BY w.ord) FROM walkable(p_scope) w
            WHERE p_forward AND w.space = s.space AND w.thread = s.thread AND w.ord > s.ord ORDER BY w.ord LIMIT p_hops)
        UNION ALL
        (SELECT w.id, row_number() OVER (ORDER BY w.ord DESC) FROM walkable(p_scope) w
            WHERE NOT p_forward AND w.space = s.space AND w.thread = s.thread AND w.ord < s.ord
            ORDER BY w.ord DESC LIMIT p_hops)
    ) n (id, hops);
END
$$;
