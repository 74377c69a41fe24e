-- A text's words in order, without case or accents, whatever the database's locale. Scripts from Devanagari to
-- Khmer write vowels as marks, which are no letters to a regular expression and must not split a word.
CREATE OR REPLACE FUNCTION words_of(p_text text) RETURNS text[]
LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE AS $$
DECLARE
    v_text text COLLATE pg_c_utf8 := p_text;
BEGIN
    IF octet_length(v_text) > length(v_text) THEN
        -- In pieces, since normalize takes quadratic time over a run of marks.
        SELECT string_agg(normalize(regexp_replace(
            normalize(substr(v_text, start, 200), NFKD), '[\u0300-\u036f\u05b0-\u05bd\u064b-\u0652]', '', 'g'
        ), NFC), '' ORDER BY start)
        INTO v_text FROM generate_series(1, length(v_text), 200) start;
        v_text := regexp_replace(v_text, unspaced_run(), ' \& ', 'g');
    END IF;
    RETURN array_remove(
        regexp_split_to_array(lower(v_text), '[^[:alnum:]\u0900-\u0963\u0966-\u109f\u1780-\u17d3]+'), ''
    );
END
$$;
