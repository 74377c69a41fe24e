CREATE OR REPLACE FUNCTION handle_consensus(p_req request) RETURNS reply
LANGUAGE plpgsql AS $$
DECLARE
    v_finding finding;
BEGIN
    IF NOT consensus_is_on(p_req.policy) THEN
        PERFORM refuse('consensus_off');
    END IF;
    FOR v_finding IN
        SELECT * FROM jsonb_populate_recordset(NULL::finding, p_req.args -> 'findings') ORDER BY memory
    LOOP
        PERFORM hold_weight(p_req.tenant, v_finding.memory);
        INSERT INTO finding (tenant, memory, n, entry, supporters, opponents)
        SELECT s.tenant, s.id, v_finding.n, p_req.entry, f.supporters, f.opponents
        FROM standing s, poll_neighbours(s, p_req.policy #>> '{model,id}') f
        WHERE s.tenant = p_req.tenant AND s.id = v_finding.memory
            AND (f.supporters, f.opponents) = (v_finding.supporters, v_finding.opponents)
            AND v_finding.n = 1 + (SELECT coalesce(max(n), 0) FROM finding WHERE tenant = s.tenant AND memory = s.id);
        IF NOT FOUND THEN
            PERFORM refuse('finding_unsupported', v_finding.memory::text);
        END IF;
    END LOOP;
    RETURN ROW('{}', NULL)::reply;
END
$$;
