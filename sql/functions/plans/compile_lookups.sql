-- The joins that fetch, for a node just bound, the properties and the cosines that the query computes with.
CREATE OR REPLACE FUNCTION compile_lookups(p_n integer, p_name text, p_variables jsonb, p_computed jsonb[]) RETURNS text
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_column constant text := p_variables -> p_name ->> 'column';
    v_kind constant text := p_variables -> p_name ->> 'kind';
    v_wanted constant text[] := ARRAY(
        SELECT n FROM jsonb_object_keys(graph_properties(v_kind) - 'id') n
        WHERE jsonb_build_object('variable', p_name, 'property', n) = ANY (p_computed));
BEGIN
    RETURN concat(
        CASE WHEN v_wanted <> '{}' THEN format(
            'LEFT JOIN node_properties($1, %3$L, ARRAY(SELECT DISTINCT %2$s FROM joined%1$s), %4$L)
                p (%2$s, %2$s_properties) USING (%2$s)', p_n, v_column, v_kind, v_wanted) END,
        (SELECT string_agg(format(
            ' LEFT JOIN (
                SELECT c.source, c.target, c.cos FROM (
                    SELECT array_agg(a) AS sources, array_agg(b) AS targets
                    FROM (SELECT DISTINCT %2$s AS a, %3$s AS b FROM joined%1$s) pairs
                ) ends, cosines($1, sources, targets) c
            ) c%2$s%3$s (a%2$s%3$s, b%2$s%3$s, cos_%2$s_%3$s) ON a%2$s%3$s = %2$s AND b%2$s%3$s = %3$s', p_n, a, b), '')
        FROM (
            SELECT DISTINCT p_variables -> (e #>> '{args,0,variable}') ->> 'column',
                p_variables -> (e #>> '{args,1,variable}') ->> 'column'
            FROM unnest(p_computed) e WHERE e ->> 'op' = 'cos'
        ) pair (a, b)
        WHERE greatest(a, b) = v_column));
END
$$;
