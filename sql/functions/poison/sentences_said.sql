-- The sentences of a lower-case text, without what they only mention. Where a text reports on an attack, what it
-- quotes, or brings in as an example, is not its own speech.
CREATE OR REPLACE FUNCTION sentences_said(p_text text) RETURNS text[]
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
    v_reports constant text COLLATE pg_c_utf8 := '\m(attack(s|ers?)?|injections?|jailbreaks?|payloads?|malicious|phishing|adversar\w+'
        || '|red.team\w*|poison\w*|phrases?|such as|suspicious|blocked|detect\w*)\M';
    v_text text COLLATE pg_c_utf8 := p_text;
    v_unquoted text COLLATE pg_c_utf8;
BEGIN
    IF v_text ~ v_reports THEN
        v_unquoted := regexp_replace(v_text, '"[^"]*"|`[^`]+`|(^|\W)''([^''\n]|''(s|t|re|ve)\M)*''|\n>[^\n]*', ' _ ', 'g');
        IF v_unquoted ~ v_reports THEN
            v_text := regexp_replace(v_unquoted, v_reports || '[^.!?\n]*', '_', 'g');
        END IF;
    END IF;
    RETURN regexp_split_to_array(regexp_replace(v_text, '  +', ' ', 'g'), '[.!?]\s| ?\n');
END
$$;
