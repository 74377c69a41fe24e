-- Checks an expression, and gives its SQL and type. A literal takes the type p_as if it can: null any, and text a time.
CREATE OR REPLACE FUNCTION compile_expression(
    p_expression jsonb, p_variables jsonb, p_params jsonb, p_as text DEFAULT null
) RETURNS term
LANGUAGE plpgsql AS $$
DECLARE
    v_value jsonb;
    v_type text;
BEGIN
    IF jsonb_typeof(p_expression) <> 'object' THEN
        PERFORM reject_plan('grammar', 'an expression must be an object', 'Write a value as {"value": ...}.');
    ELSIF jsonb_typeof(p_expression -> 'op') = 'string' AND jsonb_typeof(p_expression -> 'args') = 'array'
        AND p_expression - '{op,args,distinct}'::text[] = '{}' THEN
        RETURN compile_call(p_expression, p_variables, p_params);
    ELSIF jsonb_typeof(p_expression -> 'variable') = 'string'
        AND p_expression - '{variable,property}'::text[] = '{}' THEN
        RETURN compile_reference(p_expression, p_variables);
    END IF;
    v_value := literal_of(p_expression, p_params);
    v_type := CASE jsonb_typeof(v_value) WHEN 'string' THEN 'text' WHEN 'array' THEN 'list'
        ELSE jsonb_typeof(v_value) END;
    IF v_type = 'text' AND p_as = 'time' THEN
        PERFORM check_plan_part(v_value, '{"format": "date-time"}', 'a time', 'params', 'Write it in ISO 8601.');
        v_type := p_as;
    ELSIF v_type = 'null' THEN
        v_type := coalesce(p_as, v_type);
    END IF;
    RETURN ROW(typed_json(format('$2 -> %L', literal_key(p_expression)), v_type), v_type)::term;
END
$$;
