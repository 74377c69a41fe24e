-- An entity, and up to 50 that are declared to be the same, directly or through others.
CREATE OR REPLACE FUNCTION with_aliases(p_scope scope, p_name text) RETURNS text[]
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN ARRAY(
        WITH RECURSIVE same (entity) AS (
            SELECT entity_key(p_name)
            UNION
            SELECT a.other FROM same, aliases_in(p_scope, ARRAY[same.entity]) a
        )

        SELECT entity FROM same LIMIT 51);
END
$$;
