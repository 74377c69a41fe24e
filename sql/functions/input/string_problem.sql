-- What is wrong with a string, or null. The patterns avoid counted repeats, which are slow.
CREATE OR REPLACE FUNCTION string_problem(p_text text, p_schema jsonb, p_name text) RETURNS text
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_problem text;
BEGIN
    CASE p_schema ->> 'format'
    WHEN 'space' THEN
        RETURN CASE WHEN length(p_text) NOT BETWEEN 1 AND 200 OR p_text ~ '[*\x01-\x1f\x7f]'
            THEN 'must be 1 to 200 characters, with no * and no control character' END;
    WHEN 'date-time' THEN
        RETURN CASE WHEN length(p_text) > 40 OR p_text COLLATE "C" NOT BETWEEN '0001-01-03' AND '9999-12-29'
            OR upper(translate(p_text, '123456789', '000000000') COLLATE "C")
                !~ '^0000-00-00(?:[T ]00:00(?::00(?:\.0+)?)? ?(?:Z|[-+]00(?::?00)?)?)?$'
            OR NOT pg_input_is_valid(p_text, 'timestamptz')
            THEN 'must be an ISO 8601 date or time, such as 2026-03-01T23:30:00-08:00' END;
    WHEN 'uuid' THEN
        RETURN CASE WHEN NOT pg_input_is_valid(p_text, 'uuid') THEN 'must be a UUID'
            WHEN p_text::uuid::text <> p_text THEN 'must be written ' || p_text::uuid END;
    WHEN 'digest' THEN
        RETURN CASE WHEN length(p_text) <> 64 OR ltrim(p_text, '0123456789abcdef') <> ''
            THEN 'must be 64 hexadecimal digits, in lower case' END;
    WHEN 'name' THEN
        RETURN CASE WHEN length(p_text) > 63 OR p_text !~ '^[A-Za-z0-9][-A-Za-z0-9_.@]*$'
            THEN 'must be up to 63 letters, digits and _ . @ -, starting with a letter or digit' END;
    ELSE
        v_problem := size_problem(
            length(p_text), p_schema -> 'minLength', p_schema -> 'maxLength', p_name, 'characters');
        RETURN CASE WHEN p_text !~ (p_schema ->> 'pattern') THEN 'must match ' || (p_schema ->> 'pattern')
            ELSE v_problem END;
    END CASE;
END
$$;
