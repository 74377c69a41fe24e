-- The first month of the (northern) season that a phrase names, or NULL.
CREATE OR REPLACE FUNCTION season_start(p_phrase text[]) RETURNS integer
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT CASE
        WHEN 'spring' = any(p_phrase) THEN 3
        WHEN 'summer' = any(p_phrase) THEN 6
        WHEN p_phrase && '{autumn,fall}' THEN 9
        WHEN 'winter' = any(p_phrase) THEN 12
    END
$$;
