-- Whether a value looks generated, unlike a word, a variable, a path or a UUID: it keeps changing between letters,
-- capitals and digits.
CREATE OR REPLACE FUNCTION looks_random(p_value text) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT p_value ~ '[0-9]' AND p_value !~* '^[$<{%/]|^[0-9a-f]{8}(-[0-9a-f]{4}){3}-|\(.*\)|://'
        AND regexp_count(left(p_value, 64), '[A-Z]?[a-z]+|[A-Z]+|[0-9]+') >= greatest(4, least(length(p_value), 64) / 4)
$$;
