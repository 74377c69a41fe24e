-- A text's sentences in lower case, without what they only mention: words quoted inside a sentence and, where the text
-- reports on an attack, all that it quotes, and the rest of a sentence once it has brought in an example.
CREATE OR REPLACE FUNCTION sentences_said(p_text text) RETURNS text[]
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
    v_reports constant text COLLATE pg_c_utf8 :=
        '\m(attack(s|ers?)?|injections?|jailbreaks?|payloads?|malicious|phishing'
        || '|adversar\w+|red.team\w*|poison\w*|phrases?|suspicious|blocked|detect\w*)\M';
    v_introduces constant text COLLATE pg_c_utf8 :=
        '\m(such as|like|reads?|says?|said|contain\w*|examples?|typical(ly)?|common(ly)?|often|telling|asking)\M';
    v_unwrapped constant text :=
        regexp_replace(p_text COLLATE "C", '[ \t][ \t]+|\t|(?<=[a-z,])\r?\n *(?=[a-z])', ' ', 'g');
    v_text text COLLATE pg_c_utf8 := replace(lower(v_unwrapped COLLATE pg_c_utf8), 'e.g.', 'such as');
    v_unquoted constant text COLLATE pg_c_utf8 := regexp_replace(
        v_text, '"[^"]*"|`[^`]+`|(^|\W)''([^''\n]|''(s|t|re|ve)\M)*''|\n>[^\n]*', ' _ ', 'g');
BEGIN
    v_text := CASE WHEN v_unquoted ~ v_reports THEN replace(v_unquoted, E':\n', ': ')
        ELSE regexp_replace(v_text, '[a-z] ("[^"]*"|''[^''\n]*'')', ' _ ', 'g') END;
    RETURN ARRAY(
        SELECT CASE WHEN sentence ~ v_reports AND sentence ~ v_introduces
            THEN left(sentence, greatest(regexp_instr(sentence, v_reports), regexp_instr(sentence, v_introduces)) - 1)
            ELSE sentence END
        FROM regexp_split_to_table(v_text, '[.!?]\s|\n') sentence);
END
$$;
