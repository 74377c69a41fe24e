-- The query that turns matches into ordered rows. Each row comes with the events that it shows something of, which
-- have to be disclosed. Ties fall to the anchors' order and then to ids, so that SKIP pages without gaps.
CREATE OR REPLACE FUNCTION compile_answer(
    p_plan jsonb, p_columns jsonb[], p_keys jsonb[], p_grouped boolean, p_variables jsonb, p_params jsonb,
    OUT sql text, OUT columns jsonb
)
LANGUAGE plpgsql AS $$
DECLARE
    v_width constant integer := cardinality(p_columns);
    v_expression jsonb;
    v_term term;
    v_n integer := 0;
    v_cells text[];
    v_groups text[];
    v_order text[];
    v_shown text;
BEGIN
    PERFORM check_answer(p_plan, p_columns, p_keys, p_grouped);
    columns := '[]';
    FOREACH v_expression IN ARRAY p_columns || p_keys LOOP
        v_n := v_n + 1;
        v_term := compile_expression(v_expression, p_variables, p_params);
        IF v_n > v_width THEN
            v_order := v_order || format('%s %s NULLS LAST', v_term.sql,
                CASE WHEN p_plan -> 'order' -> v_n - v_width - 1 @> '{"descending": true}' THEN 'DESC' END);
        ELSIF NOT p_grouped AND is_node_property(v_expression, p_variables) THEN
            v_term := compile_reference(v_expression - 'property', p_variables);
        END IF;
        IF v_n <= v_width THEN
            v_cells := v_cells || v_term.sql;
            columns := columns || jsonb_build_object(
                'name', p_plan -> 'return' -> v_n - 1 -> 'name', 'type', v_term.type,
                'property', CASE WHEN v_term.type IN ('event', 'entity', 'tag') THEN v_expression -> 'property' END);
        END IF;
        IF NOT is_aggregate(v_expression) THEN
            v_groups := v_groups || v_term.sql;
        END IF;
    END LOOP;

    SELECT string_agg(format(CASE WHEN p_grouped THEN ' || array_agg(DISTINCT %s)' ELSE ' || %s' END, c), '')
    INTO v_shown
    FROM (
        SELECT DISTINCT p_variables -> (e ->> 'variable') ->> 'column'
        FROM parts_of(ARRAY(SELECT c FROM unnest(p_columns) c
            WHERE coalesce(c ->> 'op', '') NOT IN ('count', 'sum', 'avg'))) e
        WHERE p_variables -> (e ->> 'variable') ->> 'kind' = 'event'
            AND (NOT p_grouped OR coalesce(e ->> 'property', 'id') IN ('id', 'summary'))
    ) shown (c);
    v_order := v_order || CASE WHEN p_grouped THEN v_groups ELSE 'rank1'::text || ARRAY(
        SELECT value ->> 'column' FROM jsonb_each(p_variables) WHERE NOT graph_relations() ? (value ->> 'kind')
        ORDER BY 1) END;

    sql := format(
        $sql$SELECT jsonb_build_object('cells', jsonb_build_array(%s), 'shown', '{}'::text[] %s)
        FROM walked WHERE in_time($6) %s %s$sql$,
        array_to_string(v_cells, ', '), v_shown,
        CASE WHEN p_grouped THEN 'GROUP BY ' || array_to_string(v_groups, ', ') END,
        'ORDER BY ' || array_to_string(v_order, ', '));
END
$$;
