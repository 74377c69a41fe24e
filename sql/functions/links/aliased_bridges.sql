-- The aliased entities of these events, with how common each is on either side.
CREATE OR REPLACE FUNCTION aliased_bridges(p_walk walk, p_events uuid[]) RETURNS jsonb
LANGUAGE sql AS $$
    SELECT to_jsonb(ARRAY(SELECT value FROM jsonb_each(node_views(p_walk, 'entity', ARRAY(
        SELECT entity FROM events_of(p_walk, p_events) e, unnest(e.entities) entity WHERE p_walk.sides[2].keys ? entity
        GROUP BY entity ORDER BY count(*) DESC, entity LIMIT 20))) ORDER BY key))
$$;
