-- A text's distinct stems, without stop words. Unspaced scripts give each pair of neighbouring characters.
CREATE OR REPLACE FUNCTION content_words(p_text text) RETURNS tsvector
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
    v_unspaced constant text := '[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]+';
BEGIN
    IF octet_length(p_text) = length(p_text) OR p_text !~ v_unspaced THEN
        -- Left in, these would make the parser skip markup and join words into paths.
        RETURN strip(to_tsvector('english', translate(p_text, '</.', '   ')));
    END IF;
    RETURN content_words(regexp_replace(p_text, v_unspaced, ' ', 'g')) || array_to_tsvector(ARRAY(
        SELECT a || b FROM regexp_matches(p_text, v_unspaced, 'g') run, string_to_array(run[1], null) letters,
            unnest(letters, letters[2:]) pair (a, b)
        WHERE b IS NOT NULL));
END
$$;
