-- From events to their entities, or to their tags. A tag belongs to one side.
CREATE OR REPLACE FUNCTION membership_edges(p_walk walk, p_relation text, p_events uuid[]) RETURNS SETOF edge
LANGUAGE sql STABLE AS $$
    SELECT e.* FROM events_of(p_walk, p_events) v,
        unnest(CASE p_relation WHEN 'MEMBER_OF' THEN ARRAY(SELECT DISTINCT v.side || ':' || unnest(v.tags))
            ELSE v.entities END) node,
        edge_to(v.memory::text, node) e
$$;
