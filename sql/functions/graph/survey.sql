-- A first look at some entities: the newest events of each, and how many each has. Past 100 an entity is simply common.
CREATE OR REPLACE FUNCTION survey(p_walk walk, p_entities text[]) RETURNS survey
LANGUAGE plpgsql AS $$
BEGIN
    RETURN (
        WITH met AS (SELECT s FROM sightings(p_walk, p_entities, 101) s)

        SELECT ROW(ARRAY(TABLE met), coalesce(jsonb_object_agg(entity, df), '{}'))::survey
        FROM (SELECT (s).entity, least(count(*), 100) AS df FROM met GROUP BY 1) counted);
END
$$;
