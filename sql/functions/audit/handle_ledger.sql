-- A page looks at no more than 20,000 entries, so under a rare filter it can be short, or empty, and still have a next.
CREATE OR REPLACE FUNCTION handle_ledger(p_req request) RETURNS reply
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_reach constant integer := 20000;
    v_limit constant integer := p_req.args ->> 'limit';
    v_operations constant text[] := CASE WHEN p_req.args ->> 'show' = 'writes' THEN
        ARRAY(SELECT name FROM operation WHERE writes) END;
    v_after entry;
    v_seen record;
    v_ids uuid[] := '{}';
    v_next uuid;
BEGIN
    SELECT * INTO v_after FROM entry WHERE tenant = p_req.tenant AND id = (p_req.args ->> 'after')::uuid;
    IF NOT FOUND AND p_req.args ? 'after' THEN
        PERFORM refuse('entry_not_found', p_req.args ->> 'after');
    END IF;
    -- Planned for each call, since refusals have an index of their own.
    FOR v_seen IN EXECUTE format($sql$
        SELECT id, wanted, n FROM (
            SELECT id, row_number() OVER () AS n,
                ($4 IS NULL OR identity = $4) AND ($5 IS NULL OR operation = ANY ($5)) AS wanted
            FROM (SELECT id, identity, operation FROM entry
                WHERE tenant = $1 AND decided_at <= $2 AND (decided_at < $2 OR id < $3) %s
                ORDER BY decided_at DESC, id DESC LIMIT $6) newest
        ) numbered WHERE wanted OR n = $6 LIMIT $7
        $sql$, CASE WHEN p_req.args ->> 'show' = 'refusals' THEN 'AND refusal IS NOT NULL' END)
        USING p_req.tenant, coalesce(v_after.decided_at, 'infinity'), v_after.id, p_req.args ->> 'identity',
            v_operations, v_reach, v_limit + 1
    LOOP
        IF cardinality(v_ids) = v_limit THEN
            v_next := v_ids[v_limit];
        ELSE
            v_ids := CASE WHEN v_seen.wanted THEN v_ids || v_seen.id ELSE v_ids END;
            v_next := CASE WHEN v_seen.n = v_reach THEN v_seen.id END;
        END IF;
    END LOOP;
    RETURN ROW('{}', jsonb_build_object('next', v_next, 'entries', ARRAY(
        SELECT describe_entry(e) FROM entry e WHERE e.tenant = p_req.tenant AND e.id = ANY (v_ids)
        ORDER BY e.decided_at DESC, e.id DESC)))::reply;
END
$$;
