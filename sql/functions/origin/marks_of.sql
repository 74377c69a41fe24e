-- Keyed marks of runs of six words, or of a whole clause of three to five, starting every p_stride words. Marks kept at
-- a stride of 3 and sought at a stride of 1 find any long enough excerpt, whatever its case and spacing.
CREATE OR REPLACE FUNCTION marks_of(p_secret bytea, p_text text, p_stride integer)
RETURNS TABLE (mark bytea, clause integer, clause_words integer, span int4range)
LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE AS $$
DECLARE
    v_key constant bytea := prefixed('mark', p_secret);
    v_text text := lower(plain_text(p_text) COLLATE pg_c_utf8);
    v_clause text;
    v_words text[];
BEGIN
    IF octet_length(v_text) > length(v_text) THEN
        v_text := regexp_replace(v_text, '[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]', ' \& ', 'g');
    END IF;
    clause := 0;
    FOREACH v_clause IN ARRAY regexp_split_to_array(v_text, '[.!?:;]\s|["<>\n]|\\n') LOOP
        v_words := array_remove(regexp_split_to_array(v_clause COLLATE pg_c_utf8, '[^[:alnum:]]+'), '');
        clause_words := cardinality(v_words);
        CONTINUE WHEN clause_words < 3;
        v_words[1] := v_words[1];  -- expands the array, so that a subscript does not walk it
        clause := clause + 1;
        FOR v_n IN 1..greatest(clause_words - 5, 1) LOOP
            CONTINUE WHEN (v_n - 1) % p_stride > 0 AND v_n < clause_words - 5;
            span := int4range(v_n, least(v_n + 5, clause_words), '[]');
            mark := substr(sha256(v_key || utf8(concat_ws(' ', v_words[v_n], v_words[v_n + 1], v_words[v_n + 2],
                v_words[v_n + 3], v_words[v_n + 4], v_words[v_n + 5]))), 1, 8);
            RETURN NEXT;
        END LOOP;
    END LOOP;
END
$$;
