-- The entities that the reader knows and that the start of a text names: by up to four words, or, in unspaced scripts,
-- two to eight characters. A name that matches need not mean the same thing, so these are only suggestions.
CREATE OR REPLACE FUNCTION known_entities_in(p_scope scope, p_text text, p_except text[]) RETURNS jsonb
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_text constant text := regexp_replace(
        lower(normalize(left(p_text, 2000), NFKC) COLLATE pg_c_utf8), '\s+', ' ', 'g');
    v_words constant text[] := ARRAY(
        SELECT m[1]
        FROM regexp_matches(v_text COLLATE pg_c_utf8, '[[:lower:]0-9_]+(?:[-.][[:lower:]0-9_]+)*[+#]*', 'g') m);
    v_phrases constant text[] := ARRAY(
        SELECT array_to_string(v_words[i:i + n], ' ') FROM generate_subscripts(v_words, 1) i, generate_series(0, 3) n
        UNION
        SELECT substr(m[1], i, n) COLLATE "C"
        FROM regexp_matches(v_text COLLATE pg_c_utf8, '[^[:lower:][:space:][:punct:][:ascii:]]+', 'g') m,
            generate_series(1, length(m[1])) i, generate_series(2, 8) n
        UNION
        SELECT entity FROM names_in(p_text)
        EXCEPT
        SELECT unnest(p_except));
BEGIN
    RETURN to_jsonb(ARRAY(
        SELECT jsonb_build_object('id', entity, 'name', name, 'type', kind) FROM spellings_in(p_scope, v_phrases)
        ORDER BY nullif(strpos(v_text, entity), 0), entity LIMIT 20));
END
$$;
