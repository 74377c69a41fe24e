-- Up to p_most memories of each entity, strictly between two moments, from the newest or from the oldest. The order has
-- to be written out for the index to give it, hence two statements.
CREATE OR REPLACE FUNCTION sightings_in(
    p_scope scope, p_entities text[], p_most integer, p_oldest_first boolean, p_after moment, p_before moment,
    p_deadline timestamptz
) RETURNS SETOF sighting
LANGUAGE plpgsql AS $$
BEGIN
    IF p_oldest_first THEN
        RETURN QUERY
        SELECT e COLLATE "C", x.* FROM unnest(p_entities) e, LATERAL (
            SELECT (row_number() OVER (ORDER BY at, ord ROWS CURRENT ROW))::integer, 'home', y.*
            FROM unnest(p_scope.spaces) space, LATERAL (
                SELECT * FROM mentions_between(ROW(p_scope.*), space, e, p_after, p_before)
                ORDER BY at, ord LIMIT CASE WHEN in_time(p_deadline) THEN p_most END) y
            ORDER BY at, ord LIMIT p_most) x;
    ELSE
        RETURN QUERY
        SELECT e COLLATE "C", x.* FROM unnest(p_entities) e, LATERAL (
            SELECT (row_number() OVER (ORDER BY at DESC, ord DESC ROWS CURRENT ROW))::integer, 'home', y.*
            FROM unnest(p_scope.spaces) space, LATERAL (
                SELECT * FROM mentions_between(ROW(p_scope.*), space, e, p_after, p_before)
                ORDER BY at DESC, ord DESC LIMIT CASE WHEN in_time(p_deadline) THEN p_most END) y
            ORDER BY at DESC, ord DESC LIMIT p_most) x;
    END IF;
END
$$;
