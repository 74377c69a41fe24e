-- How many matches a walk carries from one step to the next.
CREATE OR REPLACE FUNCTION most_rows(p_walk walk) RETURNS integer
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT 4 * p_walk.budget
$$;
