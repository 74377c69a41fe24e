-- Codes, versions, addresses, paths and long numbers, each as one term: ZX-4471 and zx4471 are the same. Years,
-- ordinals and hyphenated words are ordinary words.
CREATE OR REPLACE FUNCTION identifiers_in(p_text text) RETURNS TABLE (term text)
LANGUAGE sql IMMUTABLE PARALLEL SAFE ROWS 2 AS $$
    SELECT '=' || replace(found.token[1], '-', '')
    FROM regexp_matches(
        lower(p_text COLLATE "C"),
        '(?:[a-z0-9]+[-_./:@])*(?:[a-z]*[0-9][a-z0-9]*|[a-z0-9]+[_.@][a-z0-9]+)(?:[-_./:@][a-z0-9]+)*', 'g'
    ) AS found (token)
    WHERE length(found.token[1]) >= 4
        AND found.token[1] !~ '^(?:(?:1[5-9]|20)\d\ds?|\d+(?:st|nd|rd|th|am|pm)|(?:[a-z]\.)+[a-z]|\d\d?-[a-z-]+)$'
$$;
