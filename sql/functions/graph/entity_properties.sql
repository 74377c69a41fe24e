-- Frequencies are counted up to 1,000 on a side, and only if they are wanted.
CREATE OR REPLACE FUNCTION entity_properties(p_walk walk, p_entities text[], p_wanted text[])
RETURNS TABLE (id text, properties jsonb)
LANGUAGE plpgsql AS $$
DECLARE
    v_counts jsonb := '{}';
BEGIN
    IF p_wanted && '{df,df_home,df_remote}' THEN
        SELECT jsonb_object_agg(entity, jsonb_build_object('df', df, 'df_home', df_home, 'df_remote', df - df_home))
        INTO v_counts
        FROM (
            SELECT entity, count(*) AS df, count(*) FILTER (WHERE side = 'home') AS df_home
            FROM sightings(p_walk, p_entities, 1000) GROUP BY entity) counted;
    END IF;
    RETURN QUERY
    SELECT s.entity, (
        SELECT jsonb_object_agg(key, value) FROM jsonb_each(
            jsonb_build_object('id', s.entity, 'name', s.name, 'type', s.kind, 'side', s.side)
                || coalesce(v_counts -> s.entity, '{}'))
        WHERE key = ANY (p_wanted))
    FROM spellings(p_walk, p_entities) s;
END
$$;
