-- The expressions of a plan: the conjuncts of WHERE, the columns, and the sort keys with column names resolved.
CREATE OR REPLACE FUNCTION plan_expressions(
    p_plan jsonb, OUT conditions jsonb[], OUT columns jsonb[], OUT keys jsonb[], OUT grouped boolean
)
LANGUAGE sql IMMUTABLE AS $$
    WITH RECURSIVE conjunct (e) AS (
        SELECT p_plan -> 'where' WHERE p_plan ? 'where'
        UNION ALL
        SELECT jsonb_array_elements(e -> 'args') FROM conjunct WHERE e @> '{"op": "and", "args": [{}]}'
    ),

    returned AS (SELECT c ->> 'name' AS name, c -> 'expression' AS e FROM jsonb_array_elements(p_plan -> 'return') c)

    SELECT
        ARRAY(SELECT e FROM conjunct WHERE NOT e @> '{"op": "and", "args": [{}]}'),
        ARRAY(SELECT e FROM returned),
        ARRAY(
            SELECT coalesce(
                (SELECT e FROM returned WHERE k -> 'expression' = jsonb_build_object('variable', name) LIMIT 1),
                k -> 'expression')
            FROM jsonb_array_elements(p_plan -> 'order') k),
        p_plan @> '{"distinct": true}' OR EXISTS (SELECT FROM returned WHERE is_aggregate(e))
$$;
