-- The 12 entities that most often appear beside an anchor, each with its events for every one that it shares with the
-- anchor: the inverse of its lift, so 1 for an entity that is never seen apart from it.
CREATE OR REPLACE FUNCTION companions(p_walk walk, p_met sighting[], p_anchors text[]) RETURNS jsonb
LANGUAGE plpgsql AS $$
DECLARE
    v_together constant jsonb := (
        SELECT jsonb_object_agg(other, n) FROM (
            SELECT other, count(DISTINCT s.memory) AS n FROM unnest(p_met) s, unnest(s.entities) other
            WHERE other <> ALL (p_anchors)
            GROUP BY other ORDER BY n DESC, max(s.at) DESC, other LIMIT 12) closest);
BEGIN
    RETURN (
        SELECT jsonb_object_agg(key, greatest(1, value::float8 / (v_together -> key)::float8))
        FROM jsonb_each((survey(p_walk, ARRAY(SELECT jsonb_object_keys(v_together)))).frequencies));
END
$$;
