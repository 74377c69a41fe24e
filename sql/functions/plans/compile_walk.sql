-- The table expressions of a walk, ending in walked (one row for each match) and cuts (the budgets that were hit).
-- Each step is followed at once by the conditions that its variables allow.
CREATE OR REPLACE FUNCTION compile_walk(
    p_steps jsonb, p_variables jsonb, p_params jsonb, p_conditions jsonb[], p_computed jsonb[]
) RETURNS text
LANGUAGE plpgsql AS $$
DECLARE
    v_last constant integer := jsonb_array_length(p_steps);
    v_tables text[] := '{"kept0 AS (SELECT)"}';
    v_cuts text[];
    v_bound text[] := '{}';
    v_step jsonb;
    v_ready jsonb[];
BEGIN
    FOR v_n IN 1..v_last LOOP
        v_step := p_steps -> v_n - 1;
        v_bound := v_bound || (v_step ->> 'to') || (v_step ->> 'edge');
        v_ready := ARRAY(
            SELECT c FROM unnest(p_conditions) c
            WHERE ARRAY(SELECT e ->> 'variable' FROM parts_of(ARRAY[c]) e WHERE e ? 'variable') <@ v_bound);
        p_conditions := ARRAY(SELECT c FROM unnest(p_conditions) c WHERE c <> ALL (v_ready));
        v_tables := v_tables || compile_step(v_n, v_step, p_variables) || format(
            'kept%1$s AS MATERIALIZED (SELECT * FROM joined%1$s %2$s WHERE in_time($6) %3$s)', v_n,
            CASE WHEN v_step -> 'closes' IS DISTINCT FROM 'true'
                THEN compile_lookups(v_n, v_step ->> 'to', p_variables, p_computed) END,
            (SELECT string_agg('AND ' || (compile_expression(c, p_variables, p_params)).sql, ' ')
                FROM unnest(v_ready) c));
        v_cuts := v_cuts || format(
            $sql$SELECT (e).cut FROM edges%1$s
            UNION ALL SELECT 'rows' FROM joined%1$s HAVING count(*) > most_rows($1)$sql$, v_n);
    END LOOP;
    RETURN format('%s, walked AS (TABLE kept%s), cuts AS (%s)',
        array_to_string(v_tables, ', '), v_last, array_to_string(v_cuts, ' UNION ALL '));
END
$$;
