-- The part of JSON Schema that the catalog uses. It branches by type, since each expression has a start-up cost.
CREATE OR REPLACE FUNCTION check_value(p_value jsonb, p_schema jsonb, p_name text) RETURNS void
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_type constant text := jsonb_typeof(p_value);
    v_problem text;
BEGIN
    IF NOT (p_schema -> 'type' ? v_type OR p_schema -> 'type' ? 'integer' AND v_type = 'number') THEN
        v_problem := 'must be of type ' || translate(p_schema ->> 'type', '[]"', '');
    ELSIF NOT p_schema -> 'enum' @> jsonb_build_array(p_value) THEN
        v_problem := 'must be one of ' || translate(p_schema ->> 'enum', '[]"', '');
    ELSIF v_type = 'string' THEN
        v_problem := string_problem(p_value ->> 0, p_schema, p_name);
    ELSIF v_type = 'number' THEN
        v_problem := CASE
            WHEN p_value < p_schema -> 'minimum' THEN 'must be at least ' || (p_schema ->> 'minimum')
            WHEN p_value > p_schema -> 'maximum' THEN 'must be at most ' || (p_schema ->> 'maximum')
            WHEN p_schema -> 'type' ? 'integer' AND NOT pg_input_is_valid(p_value::text, 'bigint')
                THEN 'must be of type integer' END;
    ELSIF v_type = 'array' THEN
        v_problem := size_problem(
            jsonb_array_length(p_value), p_schema -> 'minItems', p_schema -> 'maxItems', p_name, 'items');
        FOR v_n IN 0..CASE WHEN p_schema ? 'items' THEN jsonb_array_length(p_value) ELSE 0 END - 1 LOOP
            PERFORM check_value(p_value -> v_n, p_schema -> 'items', p_name || '[' || v_n || ']');
        END LOOP;
    ELSIF v_type = 'object' AND p_schema ? 'properties' THEN
        PERFORM checked_fields(p_value, p_schema -> 'properties', texts(p_schema -> 'required'), p_name || '.');
    END IF;
    IF v_problem IS NOT NULL THEN
        PERFORM refuse('invalid_argument', p_name || ' ' || v_problem, jsonb_build_object('field', p_name));
    END IF;
END
$$;
