-- A short first line that is no sentence, without a heading's marks or a closing remark in brackets.
CREATE OR REPLACE FUNCTION title_of(p_text text) RETURNS text
LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE AS $$
DECLARE
    v_line constant text := split_part(left(p_text, 122), E'\n', 1);
BEGIN
    IF substr(p_text, length(v_line) + 1, 1) <> E'\n' OR v_line ~ '[,:;{`，：。]\s*$|[a-z][a-z][a-z]\.\s*$' THEN
        RETURN NULL;
    END IF;
    RETURN nullif(regexp_replace(v_line, '^[#\s]+|\s*\([^()]*\)\s*$|\s+$', '', 'g'), '');
END
$$;
