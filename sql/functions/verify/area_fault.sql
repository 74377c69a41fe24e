CREATE OR REPLACE FUNCTION area_fault(p_tenant text, p_area text) RETURNS SETOF fault
LANGUAGE plpgsql STABLE PARALLEL SAFE COST 1000000 ROWS 1 SET max_parallel_workers_per_gather = 0 AS $$
BEGIN
    RETURN QUERY EXECUTE format(
        $query$SELECT f.* FROM (SELECT * FROM %I($1) LIMIT 1) found,
            fault_of('projection_damaged', concat_ws(': ', $2, found.subject, found.detail)) f$query$,
        'check_' || p_area
    ) USING p_tenant, p_area;
EXCEPTION WHEN data_exception THEN  -- whose words could quote stored text
    RETURN NEXT fault_of('projection_damaged', p_area || ': it holds a value that cannot be read');
END
$$;
