-- Checks one relation of a pattern, and turns it to run from the end that the walk reaches first.
CREATE OR REPLACE FUNCTION plan_step(p_step jsonb, p_params jsonb, INOUT p_variables jsonb, OUT step jsonb)
LANGUAGE plpgsql AS $$
DECLARE
    v_name constant text := p_step ->> 'relation';
    v_relation constant jsonb := graph_relations() -> v_name;
    v_turned constant boolean := coalesce(p_variables -> (p_step ->> 'to') ->> 'column', 'w')
        < coalesce(p_variables -> (p_step ->> 'from') ->> 'column', 'w');
    v_from constant text := p_step ->> CASE WHEN v_turned THEN 'to' ELSE 'from' END;
    v_to constant text := p_step ->> CASE WHEN v_turned THEN 'from' ELSE 'to' END;
    v_kind constant text := p_variables -> v_from ->> 'kind';
    v_other constant text := v_relation -> 'ends' ->> (v_relation -> 'ends' ->> 0 = v_kind)::integer;
    v_hops constant jsonb := coalesce(p_step -> 'hops', '[1, 1]');
    v_edge constant text := coalesce(p_step ->> 'variable', '#' || gen_random_uuid());
BEGIN
    IF v_relation IS NULL THEN
        PERFORM reject_plan('grammar', 'there is no relation ' || v_name, 'Use one of allowed_relations.');
    ELSIF NOT v_relation -> 'ends' ? v_kind OR p_variables -> v_to ->> 'kind' <> v_other THEN
        PERFORM reject_plan('grammar', format('%s cannot join %s and %s', v_name, v_from, v_to),
            format('%s joins %s and %s.', v_name, v_relation -> 'ends' ->> 0, v_relation -> 'ends' ->> 1));
    ELSIF v_from = v_to THEN
        PERFORM reject_plan('grammar', 'no relation joins a node with itself', 'Give one end a variable of its own.');
    ELSIF p_step ? 'hops' AND v_name <> 'NEXT' THEN
        PERFORM reject_plan('grammar', v_name || ' has no variable length', 'Only NEXT has. Repeat the relation.');
    ELSIF v_hops::text !~ '^\[\d+, \d+\]$' OR v_hops -> 0 < '1' OR v_hops -> 0 > v_hops -> 1 OR v_hops -> 1 > '100' THEN
        PERFORM reject_plan('grammar', 'hops need two bounds, from 1 to 100', 'Write them as in NEXT*1..3.');
    END IF;

    step := plan_options(coalesce(p_step -> 'options', '{}'), v_relation -> 'options', p_params, v_name)
        || jsonb_build_object(
            'relation', v_name, 'kind', v_kind, 'from', v_from, 'to', v_to, 'edge', v_edge, 'hops', v_hops,
            'closes', p_variables ? v_to,
            'forward', p_step ->> 'direction' IS DISTINCT FROM CASE WHEN v_turned THEN 'forward' ELSE 'backward' END,
            'backward', p_step ->> 'direction' IS DISTINCT FROM CASE WHEN v_turned THEN 'backward' ELSE 'forward' END);
    IF NOT p_variables ? v_to THEN
        p_variables := bind_variable(p_variables, v_to, v_other);
    END IF;
    p_variables := bind_variable(p_variables, v_edge, v_name);
END
$$;
