CREATE OR REPLACE FUNCTION consensus_is_on(p_policy jsonb) RETURNS boolean
LANGUAGE sql IMMUTABLE AS $$
    SELECT p_policy @> '{"consensus": true}'
$$;
