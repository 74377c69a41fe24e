-- A variable, or one of its properties.
CREATE OR REPLACE FUNCTION compile_reference(p_expression jsonb, p_variables jsonb) RETURNS term
LANGUAGE plpgsql AS $$
DECLARE
    v_variable constant jsonb := p_variables -> (p_expression ->> 'variable');
    v_column constant text := v_variable ->> 'column';
    v_kind constant text := v_variable ->> 'kind';
    -- The name that goes into SQL is the vocabulary's copy.
    v_property constant text := (
        SELECT n FROM jsonb_object_keys(graph_properties(v_kind)) n WHERE n = p_expression ->> 'property');
    v_type constant text := graph_properties(v_kind) ->> v_property;
BEGIN
    IF v_variable IS NULL THEN
        PERFORM reject_plan('grammar', 'there is no variable ' || (p_expression ->> 'variable'),
            'Use one of allowed_variables. Text needs quotes, or a $param.',
            jsonb_build_object('allowed_variables', p_variables));
    ELSIF NOT p_expression ? 'property' THEN
        RETURN CASE WHEN graph_relations() ? v_kind
            THEN ROW(format($sql$jsonb_strip_nulls(to_jsonb(%s) - '{source,target,cut}'::text[])$sql$, v_column),
                'relation')::term
            ELSE ROW(v_column, v_kind)::term END;
    ELSIF v_property IS NULL THEN
        PERFORM reject_plan('grammar', format('%s has no property %s', v_kind, p_expression ->> 'property'),
            'Use one of allowed_properties.', jsonb_build_object('allowed_properties', graph_properties(v_kind)));
    END IF;
    RETURN ROW(CASE
        WHEN graph_relations() ? v_kind THEN format('(%s).%I', v_column, v_property)
        WHEN v_property = 'id' THEN v_column
        ELSE typed_json(format('%s_properties -> %L', v_column, v_property), v_type)
    END, v_type)::term;
END
$$;
