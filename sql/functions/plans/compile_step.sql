-- Step p_n: the edges from the nodes reached so far, best anchors first, and their join with the rows so far.
CREATE OR REPLACE FUNCTION compile_step(p_n integer, p_step jsonb, p_variables jsonb) RETURNS text
LANGUAGE sql STABLE AS $$
    SELECT format(
        CASE
            WHEN NOT p_step ? 'relation' THEN
                'edges%1$s AS MATERIALIZED (SELECT e FROM anchors_of($1, $3 -> %2$s) e),
                joined%1$s AS MATERIALIZED (
                    SELECT k.*, (e).target AS %4$s, (e).hops AS rank%1$s FROM kept%2$s k, edges%1$s
                    WHERE (e).cut IS NULL LIMIT most_rows($1) + 1)'
            WHEN p_step -> 'closes' = 'true' THEN
                'edges%1$s AS MATERIALIZED (
                    SELECT e FROM (
                        SELECT array_agg(%3$s) AS sources, array_agg(%4$s) AS targets
                        FROM (SELECT %3$s, %4$s FROM kept%2$s GROUP BY 1, 2 ORDER BY min(rank1), 1, 2) pairs
                    ) ends, edges_of($1, $3 -> %2$s, sources, targets) e),
                joined%1$s AS MATERIALIZED (
                    SELECT k.*, e AS %5$s FROM kept%2$s k JOIN edges%1$s ON (e).source = %3$s AND (e).target = %4$s)'
            ELSE
                'edges%1$s AS MATERIALIZED (
                    SELECT e FROM edges_of($1, $3 -> %2$s, ARRAY(
                        SELECT %3$s FROM kept%2$s GROUP BY 1 ORDER BY min(rank1), 1), NULL) e),
                joined%1$s AS MATERIALIZED (
                    SELECT k.*, (e).target AS %4$s, e AS %5$s FROM kept%2$s k JOIN edges%1$s ON (e).source = %3$s
                    LIMIT most_rows($1) + 1)'
        END,
        p_n, p_n - 1, p_variables -> (p_step ->> 'from') ->> 'column', p_variables -> (p_step ->> 'to') ->> 'column',
        p_variables -> (p_step ->> 'edge') ->> 'column')
$$;
