-- How many events each entity has, as a map. Past 100 on a side an entity is simply common, and is not counted on.
CREATE OR REPLACE FUNCTION frequencies(p_walk walk, p_entities text[]) RETURNS jsonb
LANGUAGE plpgsql AS $$
BEGIN
    RETURN (
        SELECT coalesce(jsonb_object_agg(entity, df), '{}')
        FROM (SELECT entity, least(count(*), 100) AS df FROM sightings(p_walk, p_entities, 100) GROUP BY entity) counted);
END
$$;
