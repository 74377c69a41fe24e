-- An answer has at most 1,000 rows (100 with no LIMIT) and shows at most 1,000 events; past that it is truncated.
CREATE OR REPLACE FUNCTION handle_query_graph(p_req request) RETURNS reply
LANGUAGE plpgsql AS $$
DECLARE
    v_plan constant record := compile_plan(jsonb_strip_nulls(p_req.args -> 'plan'), p_req.args -> 'params');
    v_walk constant walk := open_walk(p_req, texts(jsonb_path_query_array(v_plan.steps, '$[*].ids[*]'))::uuid[]);
    v_asked constant bigint := v_plan.page -> 'limit';
    v_most constant integer := least(coalesce(v_asked, 100), 1000);
    v_run record;
    v_shown uuid[];
    v_rows jsonb[];
    v_reply reply;
BEGIN
    v_run := run_plan(v_walk, v_plan.sql, v_plan.literals, v_plan.steps, (v_plan.page -> 'skip')::integer, v_most + 1);
    IF v_run.budgets = '{time}' AND v_walk.link IS NOT NULL THEN
        PERFORM refuse('budget_exceeded');
    END IF;
    SELECT f.rows, f.shown INTO v_rows, v_shown FROM rows_that_fit(v_run.rows[:v_most], 1000) f;
    v_reply := disclose_walk(p_req, v_walk, v_shown);
    v_reply.answer := v_reply.answer - 'hits' || jsonb_build_object(
        'columns', jsonb_path_query_array(v_plan.columns, '$[*].name'),
        'rows', render_rows(v_walk, v_plan.columns, ARRAY(
            SELECT r FROM unnest(v_rows) r WHERE NOT r -> 'shown' ?| texts(v_reply.answer -> 'damaged'))),
        'partial', v_run.budgets <> '{}',
        'budgets', v_run.budgets,
        'truncated', cardinality(v_rows) < least(cardinality(v_run.rows), v_asked),
        'bridges', CASE WHEN v_walk.link IS NOT NULL THEN aliased_bridges(v_walk, v_shown) ELSE '[]' END);
    RETURN v_reply;
END
$$;
