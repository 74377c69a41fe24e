-- A JSON object that every parser reads alike, and that no client will choke on when it comes back.
CREATE OR REPLACE FUNCTION read_object(p_json text, p_name text) RETURNS jsonb
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_object jsonb;
BEGIN
    IF p_json = '{}' THEN
        RETURN '{}';
    ELSIF octet_length(p_json) > 1048576 THEN
        PERFORM refuse('too_large', p_name || ' is over 1 MiB');
    END IF;
    v_object := p_json::jsonb;
    IF p_json IS NOT JSON OBJECT WITH UNIQUE KEYS THEN
        PERFORM refuse('bad_json', p_name || ' must be an object that repeats no key');
    ELSIF v_object @? 'strict $.**{33}' THEN
        PERFORM refuse('too_large', p_name || ' is nested more than 32 deep');
    ELSIF v_object
        @? 'strict $.** ? (@.type() == "number") ? (@.abs() > 1.8e308 || @.string() like_regex "\\.(\\d{200}){2}")'
    THEN
        PERFORM refuse('bad_json', p_name || ' holds a number beyond the range of a double');
    END IF;
    RETURN v_object;
EXCEPTION
    WHEN untranslatable_character THEN
        PERFORM refuse('bad_text', p_name);
    WHEN statement_too_complex THEN
        PERFORM refuse('too_large', p_name || ' is nested more than 32 deep');
    WHEN data_exception THEN
        PERFORM refuse(
            CASE WHEN p_json ~* '\\ud[89a-f]' AND p_json IS JSON THEN 'bad_text' ELSE 'bad_json' END, p_name);
END
$$;
