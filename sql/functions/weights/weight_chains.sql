-- One row for each of a tenant's memories with an id in the range, also for those that never moved.
CREATE OR REPLACE FUNCTION weight_chains(p_tenant text, p_from uuid, p_to uuid) RETURNS TABLE (
    tenant text, memory uuid, ok boolean, weight integer, transitions integer, head text, reason text, entry uuid
)
LANGUAGE sql STABLE AS $$
    WITH certified AS MATERIALIZED (
        SELECT json_or_null(e.body) -> 'epoch' AS epoch, json_or_null(e.body) ->> 'public_key' AS key
        FROM entry e, brain b
        WHERE e.tenant = p_tenant AND e.identity = 'master' AND e.operation = 'enroll' AND e.refusal IS NULL
            AND CASE WHEN json_or_null(e.body) ->> 'identity' = 'housekeeper'
                THEN is_signed(e, 'enroll', b.master_key) END
    )
    SELECT m.tenant, m.id, verdict.reason IS NULL, s.weight, chain.links, chain.head, verdict.reason, chain.bad_entry
    FROM memory m
    LEFT JOIN standing s ON s.tenant = p_tenant AND s.id = m.id
    CROSS JOIN LATERAL (
        SELECT count(*)::integer AS links, (array_agg((l.link).new ORDER BY l.n DESC))[1] AS last,
            hex((array_agg((l.link).hash ORDER BY l.n DESC))[1]) AS head,
            (array_agg(problem ORDER BY l.n) FILTER (WHERE problem IS NOT NULL))[1] AS problem,
            (array_agg((l.link).entry ORDER BY l.n) FILTER (WHERE problem IS NOT NULL))[1] AS bad_entry
        FROM (
            SELECT t.n, t AS link, lag(t) OVER (ORDER BY t.n) AS before,
                (SELECT e FROM entry e WHERE e.tenant = p_tenant AND e.id = t.entry) AS signed
            FROM transition t WHERE t.tenant = p_tenant AND t.memory = m.id) l,
            transition_problem(l.link, l.before, l.signed, (
                SELECT unhex(key) FROM certified WHERE epoch = json_or_null((l.signed).envelope) -> 'epoch' LIMIT 1),
                s.writer) problem
    ) chain
    CROSS JOIN LATERAL (SELECT CASE
        WHEN chain.problem IS NOT NULL THEN chain.problem
        WHEN s.weight IS DISTINCT FROM coalesce(chain.last, 1000) THEN 'weight_live'
        -- A chain cut short still agrees with itself, but not with its votes.
        WHEN EXISTS (SELECT FROM vote v WHERE v.tenant = p_tenant AND v.memory = m.id)
            AND NOT EXISTS (SELECT FROM unweighed u WHERE u.tenant = p_tenant AND u.memory = m.id)
            AND weight_case(p_tenant, m.id, (SELECT t.policy FROM tenant t WHERE t.tenant = p_tenant)) -> 'new'
                <> to_jsonb(s.weight) THEN 'weight_live'
    END AS reason OFFSET 0) verdict
    WHERE m.tenant = p_tenant AND m.id BETWEEN p_from AND p_to
    ORDER BY m.id
$$;
