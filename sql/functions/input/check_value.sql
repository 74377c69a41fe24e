-- The part of JSON Schema that the catalog uses.
CREATE OR REPLACE FUNCTION check_value(p_value jsonb, p_schema jsonb, p_name text) RETURNS void
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_type constant text := jsonb_typeof(p_value);
    v_size constant integer := CASE v_type
        WHEN 'string' THEN length(p_value #>> '{}') WHEN 'array' THEN jsonb_array_length(p_value) END;
    v_most constant integer := p_schema ->> CASE v_type WHEN 'string' THEN 'maxLength' ELSE 'maxItems' END;
    v_problem text;
BEGIN
    IF v_size > v_most THEN
        PERFORM refuse('too_large', format('%s has %s %s, and the limit is %s',
            p_name, v_size, CASE v_type WHEN 'string' THEN 'characters' ELSE 'items' END, v_most),
            jsonb_build_object('field', p_name));
    END IF;
    v_problem := CASE
        WHEN NOT (p_schema -> 'type' ? v_type OR p_schema -> 'type' ? 'integer' AND p_value::text ~ '^-?\d{1,18}$')
            THEN 'must be of type ' || translate(p_schema ->> 'type', '[]"', '')
        WHEN NOT p_schema -> 'enum' @> jsonb_build_array(p_value)
            THEN 'must be one of ' || translate(p_schema ->> 'enum', '[]"', '')
        WHEN v_size < coalesce(p_schema ->> 'minLength', p_schema ->> 'minItems')::integer
            THEN CASE v_size WHEN 0 THEN 'must not be empty' ELSE 'is too short' END
        WHEN v_type = 'number' AND p_value < p_schema -> 'minimum' THEN 'must be at least ' || (p_schema ->> 'minimum')
        WHEN v_type = 'number' AND p_value > p_schema -> 'maximum' THEN 'must be at most ' || (p_schema ->> 'maximum')
        WHEN v_type = 'string' AND p_value #>> '{}' !~ (p_schema ->> 'pattern')
            THEN 'must match ' || (p_schema ->> 'pattern')
        WHEN v_type = 'string' THEN format_problem(p_value #>> '{}', p_schema ->> 'format')
    END;
    IF v_problem IS NOT NULL THEN
        PERFORM refuse('invalid_argument', p_name || ' ' || v_problem, jsonb_build_object('field', p_name));
    ELSIF v_type = 'array' AND p_schema ? 'items' THEN
        FOR v_n IN 0..v_size - 1 LOOP
            PERFORM check_value(p_value -> v_n, p_schema -> 'items', p_name || '[' || v_n || ']');
        END LOOP;
    ELSIF v_type = 'object' AND p_schema ? 'properties' THEN
        PERFORM checked_fields(p_value, p_schema -> 'properties', texts(p_schema -> 'required'), p_name || '.');
    END IF;
END
$$;
