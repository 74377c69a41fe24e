-- Declared aliases, to entities that have an event to be seen by.
CREATE OR REPLACE FUNCTION same_as_edges(p_walk walk, p_entities text[]) RETURNS SETOF edge
LANGUAGE sql AS $$
    SELECT DISTINCT e.* FROM unnest(p_walk.sides) s, aliases_in(s.scope, keys_on(s, p_entities)) a,
        edge_to(entity_node(s, a.entity), entity_node(s, a.other)) e
    WHERE EXISTS (SELECT FROM sightings(p_walk, ARRAY[e.target], 1))
$$;
