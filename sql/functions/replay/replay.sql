-- Every memory as the ledger alone gives it. A row with a fault stands for that fault only.
CREATE OR REPLACE FUNCTION replay(p_tenant text, p_trusted bigint) RETURNS TABLE (memory replayed, fault fault)
LANGUAGE sql STABLE AS $$
    WITH happened AS MATERIALIZED (SELECT * FROM log_events(p_tenant, p_trusted))

    SELECT folded.memory, (folded.memory).fault FROM (
        SELECT replay_memory(p_tenant, array_agg(ROW(e.*)::event ORDER BY e.place, e.step)) AS memory
        FROM happened e WHERE e.kind <> 'fault' GROUP BY e.memory OFFSET 0) folded
    UNION ALL
    SELECT null, found.fault FROM (
        SELECT jsonb_populate_record(null::fault, e.fact) FROM happened e WHERE e.kind = 'fault'
        UNION ALL
        SELECT first_broken_line(array_agg(ROW(e.*)::event ORDER BY e.place, e.step)) FROM happened e
        WHERE e.kind = 'reversed' OR (e.kind = 'corrected' AND e.fact ->> 'state' = 'effective')
        OFFSET 0) found (fault)
    WHERE (found.fault).reason IS NOT NULL
$$;
