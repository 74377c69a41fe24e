SELECT plan(2);
SELECT tap.agent('ana'), tap.save('ana', 'Oslo');

CREATE FUNCTION tap.walk_until(p_deadline timestamptz) RETURNS text
LANGUAGE sql SET search_path = amber_core, amber_ext, public AS $$
    SELECT cardinality(r.rows) || ' ' || r.budgets::text
    FROM compile_plan('{
        "start": [{"variable": "a", "events": {"entity": {"value": "oslo"}}}],
        "return": [{"name": "a", "expression": {"variable": "a"}}]
    }', '{}') p, run_plan(ROW(
        ARRAY[ROW('home', ROW('default', '{default}', 'internal', false, 'infinity', NULL), NULL, NULL)::side],
        100, p_deadline, NULL, NULL, NULL), p.sql, p.literals, p.steps, 0, 10) r
$$;

SELECT is(tap.walk_until('infinity'), '1 {}', 'in time, a walk gives its rows');
SELECT is(tap.walk_until(now()), '0 {time}', 'out of time, it says so');
