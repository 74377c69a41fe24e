-- sightings_in, for each side of a walk.
CREATE OR REPLACE FUNCTION sightings(
    p_walk walk, p_entities text[], p_most integer, p_oldest_first boolean DEFAULT false,
    p_after moment DEFAULT '(-infinity,0)', p_before moment DEFAULT '(infinity,0)'
) RETURNS SETOF sighting
LANGUAGE plpgsql AS $$
DECLARE
    v_remote constant side := p_walk.sides[2];
BEGIN
    RETURN QUERY SELECT * FROM sightings_in(
        p_walk.sides[1].scope, p_entities, p_most, p_oldest_first, p_after, p_before, p_walk.deadline);
    IF v_remote.name IS NOT NULL THEN
        RETURN QUERY
        SELECT entity_node(v_remote, s.entity), s.n, v_remote.name, s.memory, s.at, s.ord,
            entity_nodes(v_remote, s.entities)
        FROM sightings_in(
            v_remote.scope, keys_on(v_remote, p_entities), p_most, p_oldest_first, p_after, p_before, p_walk.deadline
        ) s;
    END IF;
END
$$;
