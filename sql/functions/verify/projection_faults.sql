-- Each area's first fault. As in log_events, a large tenant's areas go to parallel workers.
CREATE OR REPLACE FUNCTION projection_faults(p_tenant text) RETURNS SETOF fault
LANGUAGE plpgsql STABLE SET max_parallel_workers_per_gather = 3 AS $$
BEGIN
    IF EXISTS (SELECT FROM standing WHERE tenant = p_tenant OFFSET 1000) THEN
        RETURN QUERY EXECUTE (
            SELECT string_agg(format('SELECT * FROM area_fault($1, %L)', area), ' UNION ALL ')
            FROM projection_areas() area
        ) USING p_tenant;
    ELSE
        RETURN QUERY SELECT f.* FROM projection_areas() area, area_fault(p_tenant, area) f;
    END IF;
END
$$;
