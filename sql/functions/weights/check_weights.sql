CREATE OR REPLACE FUNCTION check_weights(p_tenant text) RETURNS TABLE (subject text, detail text)
LANGUAGE sql STABLE SET bytea_output = 'hex' AS $$
    WITH stored (projection, fact) AS (
        SELECT 'vote', jsonb_strip_nulls(to_jsonb(v)) FROM vote v WHERE tenant = p_tenant
        UNION ALL SELECT 'transition', to_jsonb(t) FROM transition t WHERE tenant = p_tenant
        UNION ALL SELECT 'finding', to_jsonb(f) FROM finding f WHERE tenant = p_tenant
        UNION ALL SELECT 'calibration', to_jsonb(c) FROM calibration c WHERE tenant = p_tenant
    )
    SELECT DISTINCT projection, format('the row of entry %s differs from the ledger', fact ->> 'entry')
    FROM (SELECT *, 1 AS side FROM stored UNION ALL SELECT *, -1 FROM replayed_weights(p_tenant)) both_sides
    GROUP BY projection, fact HAVING sum(side) <> 0
$$;
