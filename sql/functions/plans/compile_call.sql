-- An operator or function, matched by the types of its arguments.
CREATE OR REPLACE FUNCTION compile_call(p_call jsonb, p_variables jsonb, p_params jsonb) RETURNS term
LANGUAGE plpgsql AS $$
DECLARE
    v_op constant text := p_call ->> 'op';
    v_args constant jsonb[] := ARRAY(SELECT jsonb_array_elements(p_call -> 'args'));
    v_terms term[] := ARRAY(SELECT compile_expression(a, p_variables, p_params) FROM unnest(v_args) a);
    v_operator record;
    v_sql text[] := '{}';
BEGIN
    IF EXISTS (SELECT FROM unnest(v_args) a WHERE is_aggregate(a))
        OR p_call -> 'distinct' = 'true' AND NOT is_aggregate(p_call) THEN
        PERFORM reject_plan('grammar', 'an aggregate or DISTINCT is out of place in ' || v_op,
            'An aggregate is a whole column of RETURN, as in count(DISTINCT b) AS n.');
    ELSIF v_op IN ('and', 'or') AND (SELECT bool_and(t.type = 'boolean') FROM unnest(v_terms) t) THEN
        RETURN ROW((SELECT '(' || string_agg(t.sql, CASE v_op WHEN 'or' THEN ' OR ' ELSE ' AND ' END) || ')'
            FROM unnest(v_terms) t), 'boolean')::term;
    END IF;

    SELECT * INTO v_operator FROM graph_operators() o
    WHERE o.op = v_op AND cardinality(o.args) = cardinality(v_terms) AND NOT EXISTS (
        SELECT FROM unnest(o.args, v_args) WITH ORDINALITY a (wanted, arg, n)
        WHERE a.wanted NOT IN ('any', v_terms[a.n].type) AND (v_terms[a.n].type <> 'null' OR o.op = 'cos')
            AND NOT (a.wanted = 'time' AND v_terms[a.n].type = 'text' AND a.arg ?| '{value,param}'))
    LIMIT 1;
    IF NOT FOUND THEN
        PERFORM reject_plan('grammar', format('there is no %s for (%s)', v_op, array_to_string(ARRAY(
                SELECT t.type FROM unnest(v_terms) t), ', ')),
            'Check the name against allowed_functions, and the types of its arguments.',
            jsonb_build_object('allowed_functions', (
                SELECT jsonb_object_agg(o.op, 1) || '{"and": 1, "or": 1}' FROM graph_operators() o)));
    END IF;
    FOR v_n IN 1..cardinality(v_terms) LOOP
        IF v_operator.args[v_n] NOT IN ('any', v_terms[v_n].type) THEN
            v_terms[v_n] := compile_expression(v_args[v_n], p_variables, p_params, v_operator.args[v_n]);
        END IF;
        v_sql := v_sql || concat(CASE WHEN p_call -> 'distinct' = 'true' THEN 'DISTINCT ' END, v_terms[v_n].sql);
    END LOOP;
    RETURN ROW(format(v_operator.template, VARIADIC v_sql), v_operator.result)::term;
END
$$;
