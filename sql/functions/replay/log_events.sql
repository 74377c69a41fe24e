-- The whole log's events, in no order. PostgreSQL hands the quarters to parallel workers, under one snapshot; for a
-- short log, starting them would cost more than they save.
CREATE OR REPLACE FUNCTION log_events(p_tenant text, p_trusted bigint) RETURNS SETOF event
LANGUAGE plpgsql STABLE SET max_parallel_workers_per_gather = 3 AS $$
DECLARE
    v_authority constant jsonb := authority_of(p_tenant);
    v_size constant bigint := log_size(p_tenant) + (SELECT count(*) FROM unsealed WHERE tenant = p_tenant);
    v_quarter constant bigint := v_size / 4;
BEGIN
    IF v_size < 2000 THEN
        RETURN QUERY SELECT * FROM walk_log(p_tenant, v_authority, 0, v_size, p_trusted);
    ELSE
        RETURN QUERY
            SELECT * FROM walk_log(p_tenant, v_authority, 0, v_quarter, p_trusted)
            UNION ALL SELECT * FROM walk_log(p_tenant, v_authority, v_quarter, 2 * v_quarter, p_trusted)
            UNION ALL SELECT * FROM walk_log(p_tenant, v_authority, 2 * v_quarter, 3 * v_quarter, p_trusted)
            UNION ALL SELECT * FROM walk_log(p_tenant, v_authority, 3 * v_quarter, v_size, p_trusted);
    END IF;
END
$$;
