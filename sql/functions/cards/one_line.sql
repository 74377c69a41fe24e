-- A string, or each string of an array, trimmed and with every run of white space or controls as one space.
CREATE OR REPLACE FUNCTION one_line(p_value jsonb) RETURNS jsonb
LANGUAGE plpgsql IMMUTABLE STRICT AS $$
BEGIN
    RETURN CASE jsonb_typeof(p_value)
        WHEN 'string' THEN
            to_jsonb(btrim(regexp_replace(p_value #>> '{}', '[\x01-\x20\x7f-\xa0\u2028\u2029\u3000]+', ' ', 'g')))
        WHEN 'array' THEN to_jsonb(ARRAY(
            SELECT CASE jsonb_typeof(item) WHEN 'string' THEN one_line(item) ELSE item END
            FROM jsonb_array_elements(p_value) item))
        ELSE p_value
    END;
END
$$;
