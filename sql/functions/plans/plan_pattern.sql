-- The anchors and relations of a plan in the order of the walk, and the variables that they bind. A relation between
-- two bound nodes only narrows, so it goes first; FAR is mostly a filter, so it opens new nodes last.
CREATE OR REPLACE FUNCTION plan_pattern(p_plan jsonb, p_params jsonb, OUT variables jsonb, OUT steps jsonb)
LANGUAGE plpgsql AS $$
DECLARE
    v_waiting jsonb := coalesce(p_plan -> 'match', '[]');
    v_step jsonb;
    v_n integer;
BEGIN
    variables := '{}';
    steps := '[]';
    FOR v_step IN SELECT jsonb_array_elements(p_plan -> 'start') LOOP
        variables := bind_variable(variables, v_step ->> 'variable', 'event');
        steps := steps || (plan_anchor(v_step -> 'events', p_params)
            || jsonb_build_object('to', v_step -> 'variable', 'first', steps = '[]'));
    END LOOP;

    WHILE v_waiting <> '[]' LOOP
        SELECT w.n - 1 INTO v_n FROM jsonb_array_elements(v_waiting) WITH ORDINALITY w (step, n)
        WHERE variables ?| ARRAY[w.step ->> 'from', w.step ->> 'to']
        ORDER BY NOT variables ?& ARRAY[w.step ->> 'from', w.step ->> 'to'], w.step ->> 'relation' = 'FAR', w.n LIMIT 1;
        IF NOT FOUND THEN
            PERFORM reject_plan('grammar', 'a pattern is not connected to START',
                'Every MATCH has to share a node with START or with another MATCH.',
                jsonb_build_object('allowed_variables', variables));
        END IF;
        SELECT s.p_variables, steps || s.step INTO variables, steps
        FROM plan_step(v_waiting -> v_n, p_params, variables) s;
        v_waiting := v_waiting - v_n;
    END LOOP;

    PERFORM reject_plan('grammar', format('%s is no %s', key, value), 'Leave the label out: relations imply it.',
        '{"allowed_labels": {"Event": 1, "Entity": 1, "Tag": 1}}')
    FROM jsonb_each(p_plan -> 'labels') WHERE value IS DISTINCT FROM variables -> key -> 'kind';
END
$$;
