-- These events, in the order given on each side.
CREATE OR REPLACE FUNCTION events_of(p_walk walk, p_ids uuid[])
RETURNS TABLE (side text, memory uuid, at timestamptz, ord bigint, entities text[], tags text[])
LANGUAGE sql STABLE ROWS 100 AS $$
    SELECT s.name, e.memory, e.at, e.ord,
        CASE s.name WHEN 'home' THEN e.entities ELSE entity_nodes(s, e.entities) END, e.tags
    FROM unnest(p_walk.sides) s, events_in(s.scope, p_ids) e
$$;
