-- One replay, for two answers: the log's first fault, or else the first memory that is not stored as it should be.
CREATE OR REPLACE FUNCTION replay_faults(p_tenant text, p_trusted bigint, OUT of_log fault, OUT of_memory fault)
LANGUAGE sql STABLE SET work_mem = '64MB' AS $$
    WITH r AS MATERIALIZED (SELECT * FROM replay(p_tenant, p_trusted)),

    first AS MATERIALIZED (
        SELECT first_log_fault(p_tenant, (
            SELECT fault FROM r WHERE (fault).reason IS NOT NULL
            ORDER BY (fault).place, (fault).reason LIMIT 1)) AS fault
    ),

    given AS MATERIALIZED (
        SELECT (SELECT secret FROM tenant WHERE tenant = p_tenant), model_since FROM replayed_policy(p_tenant)
    ),

    differing (id, entry, reason) AS (
        SELECT (r.memory).id, (r.memory).entry, d.reason
        FROM given, r, memory_difference(r.memory, given.secret, given.model_since) d (reason)
        UNION ALL
        SELECT id, null, CASE WHEN bool_or(is_exported) THEN 'memory_unrecorded' ELSE 'projection_damaged' END
        FROM (SELECT * FROM stored_ids(p_tenant) UNION ALL SELECT (memory).id, null FROM r) both_sides
        GROUP BY id HAVING count(is_exported) = count(*)
    )

    SELECT first.fault, CASE WHEN (first.fault).reason IS NULL THEN (
        SELECT ROW(null, reason, entry, id, difference_detail(reason))::fault FROM (SELECT * FROM differing OFFSET 0) d
        WHERE reason IS NOT NULL ORDER BY reason = 'projection_damaged', id LIMIT 1) END
    FROM first
$$;
