-- Runs a compiled plan. Its joins are between results with no statistics, so they are told to hash; the functions that
-- it calls turn nested loops on again for their own index look-ups.
CREATE OR REPLACE FUNCTION run_plan(
    p_walk walk, p_sql text, p_literals jsonb, p_steps jsonb, p_skip integer, p_limit integer,
    OUT rows jsonb[], OUT budgets text[]
)
LANGUAGE plpgsql SET enable_nestloop = off SET work_mem = '32MB' AS $$
BEGIN
    p_walk.deadline := least(p_walk.deadline, clock_timestamp() + interval '1.2 s');
    EXECUTE p_sql INTO rows, budgets USING p_walk, p_literals, p_steps, p_skip, p_limit, p_walk.deadline;
EXCEPTION WHEN SQLSTATE 'AM000' THEN
    IF SQLERRM <> 'budget_exceeded' THEN
        RAISE;
    END IF;
    rows := '{}';
    budgets := '{time}';
END
$$;
