-- The value of a literal, a $param or a list of those. An expression with no fields is null, stripped.
CREATE OR REPLACE FUNCTION literal_of(p_expression jsonb, p_params jsonb) RETURNS jsonb
LANGUAGE plpgsql AS $$
DECLARE
    v_value jsonb;
BEGIN
    IF p_expression = '{}' THEN
        RETURN 'null';
    ELSIF p_expression = jsonb_build_object('value', p_expression -> 'value') THEN
        v_value := p_expression -> 'value';
    ELSIF p_expression = jsonb_build_object('param', p_expression ->> 'param') THEN
        v_value := p_params -> (p_expression ->> 'param');
    ELSIF p_expression = jsonb_build_object('list', p_expression -> 'list') AND p_expression -> 'list' @> '[]' THEN
        v_value := to_jsonb(ARRAY(SELECT literal_of(e, p_params) FROM jsonb_array_elements(p_expression -> 'list') e));
    ELSE
        PERFORM reject_plan('grammar', left(p_expression::text, 100) || ' is not understood here',
            'A value is {"value": ...}, {"param": name} or {"list": [...]}.');
    END IF;

    IF v_value IS NULL THEN
        PERFORM reject_plan('params', format('$%s is not given', p_expression ->> 'param'), 'Pass it in params.',
            jsonb_build_object('allowed_params', p_params));
    ELSIF pg_column_size(v_value) > 65536 OR v_value @? '$ ? (@.type() == "object")' OR v_value @? 'strict $.**{2}'
        OR v_value @? '$ ? (@.type() == "number") ? (@.abs() > 1e15)'
        OR v_value @? 'strict $[*] ? (@.type() == "array")' THEN
        PERFORM reject_plan('params', 'a value is nested, or too large',
            'Use text, numbers up to 1e15, booleans, null, or a flat list of those, of up to 64 KiB.');
    END IF;
    RETURN v_value;
END
$$;
