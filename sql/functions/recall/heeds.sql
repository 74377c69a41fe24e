CREATE OR REPLACE FUNCTION heeds(p_query query, p_channel text) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT p_channel <> ALL (p_query.omitted)
$$;
