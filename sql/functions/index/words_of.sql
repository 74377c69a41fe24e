-- A text's words in order, without case or Latin accents, whatever the database's locale. Scripts from Devanagari to
-- Khmer write vowels as marks, which are no letters to a regular expression and must not split a word.
CREATE OR REPLACE FUNCTION words_of(p_text text) RETURNS text[]
LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE AS $$
DECLARE
    v_text text COLLATE pg_c_utf8 := p_text;
BEGIN
    IF octet_length(v_text) > length(v_text) THEN
        v_text := normalize(regexp_replace(normalize(v_text, NFKD), '[\u0300-\u036f]', '', 'g'), NFC);
        v_text := regexp_replace(v_text, unspaced_run(), ' \& ', 'g');
    END IF;
    RETURN array_remove(
        regexp_split_to_array(lower(v_text), '[^[:alnum:]\u0900-\u0963\u0966-\u109f\u1780-\u17d3]+'), ''
    );
END
$$;
