-- A plan as one statement, made of fixed templates and numbered columns. It names no table: it joins what edges_of and
-- node_properties give it. Its parameters are $1 the walk, $2 the literals and $3 the steps.
CREATE OR REPLACE FUNCTION compile_plan(
    p_plan jsonb, p_params jsonb, OUT sql text, OUT literals jsonb, OUT steps jsonb, OUT columns jsonb, OUT page jsonb
)
LANGUAGE plpgsql AS $$
DECLARE
    v_variables jsonb;
    v_plan record;
    v_answer record;
    v_computed jsonb[];
BEGIN
    PERFORM check_plan_shape(p_plan);
    SELECT p.variables, p.steps INTO v_variables, steps FROM plan_pattern(p_plan, p_params) p;
    page := plan_options(jsonb_strip_nulls(jsonb_build_object('skip', p_plan -> 'skip', 'limit', p_plan -> 'limit')), '{
        "skip": {"type": "integer", "minimum": 0, "maximum": 1000000, "default": 0},
        "limit": {"type": "integer", "minimum": 0}
    }', p_params, 'the query');
    SELECT * INTO v_plan FROM plan_expressions(p_plan);
    PERFORM reject_plan('grammar', 'WHERE needs a condition', 'Compare something, and keep aggregates in RETURN.')
    FROM unnest(v_plan.conditions) c
    WHERE (compile_expression(c, v_variables, p_params)).type <> 'boolean' OR is_aggregate(c);
    SELECT * INTO v_answer
    FROM compile_answer(p_plan, v_plan.columns, v_plan.keys, v_plan.grouped, v_variables, p_params);
    columns := v_answer.columns;

    -- A column that merely shows a property is filled in after LIMIT, by render_rows.
    v_computed := ARRAY(SELECT parts_of(v_plan.conditions || v_plan.keys || ARRAY(
        SELECT c FROM unnest(v_plan.columns) c WHERE v_plan.grouped OR NOT is_node_property(c, v_variables))));
    SELECT jsonb_object_agg(literal_key(e), literal_of(e, p_params)) INTO literals
    FROM unnest(v_computed) e WHERE NOT e ?| '{op,variable}';

    sql := format(
        'WITH %s SELECT ARRAY(%s OFFSET $4 LIMIT $5),
            ARRAY(SELECT DISTINCT cut FROM cuts WHERE cut IS NOT NULL ORDER BY 1)',
        compile_walk(steps, v_variables, p_params, v_plan.conditions, v_computed), v_answer.sql);
END
$$;
