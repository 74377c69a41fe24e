-- Up to p_most memories of each entity, strictly between two moments, from the newest or from the oldest.
CREATE OR REPLACE FUNCTION sightings_in(
    p_scope scope, p_entities text[], p_most integer, p_oldest_first boolean, p_after moment, p_before moment,
    p_deadline timestamptz
) RETURNS SETOF sighting
LANGUAGE plpgsql AS $$
BEGIN
    IF p_oldest_first THEN
        RETURN QUERY
        SELECT e.entity, x.* FROM (SELECT u COLLATE "C" AS entity FROM unnest(p_entities) u WHERE in_time(p_deadline)) e, LATERAL (
            SELECT (row_number() OVER (ORDER BY y.at, y.ord))::integer, 'home', y.*
            FROM unnest(p_scope.spaces) space, LATERAL (
                SELECT * FROM mentions_between(ROW(p_scope.*), space, e.entity, p_after, p_before) ORDER BY at, ord LIMIT p_most) y
            ORDER BY y.at, y.ord LIMIT p_most) x;
    ELSE
        RETURN QUERY
        SELECT e.entity, x.* FROM (SELECT u COLLATE "C" AS entity FROM unnest(p_entities) u WHERE in_time(p_deadline)) e, LATERAL (
            SELECT (row_number() OVER (ORDER BY y.at DESC, y.ord DESC))::integer, 'home', y.*
            FROM unnest(p_scope.spaces) space, LATERAL (
                SELECT * FROM mentions_between(ROW(p_scope.*), space, e.entity, p_after, p_before)
                ORDER BY at DESC, ord DESC LIMIT p_most) y
            ORDER BY y.at DESC, y.ord DESC LIMIT p_most) x;
    END IF;
END
$$;
