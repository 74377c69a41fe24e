CREATE OR REPLACE FUNCTION amber.due_findings(tenant text, most integer DEFAULT 50) RETURNS SETOF jsonb
LANGUAGE plpgsql SECURITY DEFINER AS $$
DECLARE
    v_model text;
    v_due record;
    v_found record;
    v_last finding;
BEGIN
    PERFORM pg_advisory_xact_lock_shared(lock_key(tenant, 'notary'));
    SELECT t.policy #>> '{model,id}' INTO v_model FROM tenant t WHERE t.tenant = due_findings.tenant;
    FOR v_due IN
        SELECT u.memory, u.spread, s AS standing
        FROM unsurveyed u JOIN standing s ON s.tenant = u.tenant AND s.id = u.memory
        WHERE u.tenant = due_findings.tenant AND s.embedding IS NOT NULL LIMIT most FOR UPDATE OF u SKIP LOCKED
    LOOP
        SELECT * INTO v_found FROM poll_neighbours(v_due.standing, v_model);
        DELETE FROM unsurveyed u WHERE u.tenant = due_findings.tenant AND u.memory = v_due.memory;
        INSERT INTO unsurveyed SELECT due_findings.tenant, unnest(v_found.neighbours), false WHERE v_due.spread
        ON CONFLICT DO NOTHING;

        SELECT f.* INTO v_last FROM finding f WHERE f.tenant = due_findings.tenant AND f.memory = v_due.memory
        ORDER BY f.n DESC LIMIT 1;
        RETURN NEXT CASE
            WHEN (v_found.supporters, v_found.opponents)
                <> (coalesce(v_last.supporters, '{}'), coalesce(v_last.opponents, '{}'))
            THEN to_jsonb(v_found) - 'neighbours'
                || jsonb_build_object('memory', v_due.memory, 'n', coalesce(v_last.n, 0) + 1)
        END;
    END LOOP;
END
$$;

COMMENT ON FUNCTION amber.due_findings IS
'Findings for the housekeeper to sign in this transaction. A null is a memory whose finding has not changed.';
GRANT EXECUTE ON FUNCTION amber.due_findings TO amber_housekeeper;
