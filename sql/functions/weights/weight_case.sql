-- The body of the one reweight that a memory's evidence now supports. `old` equals `new` when none is due.
CREATE OR REPLACE FUNCTION weight_case(p_tenant text, p_memory uuid, p_policy jsonb) RETURNS jsonb
LANGUAGE sql STABLE AS $$
    SELECT jsonb_strip_nulls(jsonb_build_object(
        'memory', s.id, 'old', s.weight, 'new', w.target,
        'votes', e.votes, 'finding', e.finding, 'distrusted', e.distrusted,
        'evidence', hex(evidence_digest(p_tenant, p_memory, e.votes)),
        'previous', coalesce(
            (SELECT hex(hash) FROM transition WHERE tenant = p_tenant AND memory = p_memory ORDER BY n DESC LIMIT 1),
            repeat('0', 64))))
    FROM standing s,
        LATERAL (
            SELECT (SELECT coalesce(max(n), 0) FROM vote WHERE tenant = p_tenant AND memory = p_memory) AS votes,
                (SELECT max(n) FROM finding WHERE tenant = p_tenant AND memory = p_memory AND consensus_is_on(p_policy))
                    AS finding,
                distrusted_signers(p_tenant) AS distrusted
            OFFSET 0) e,
        weigh(p_tenant, p_memory, s.writer, e.votes, e.finding, e.distrusted) w
    WHERE s.tenant = p_tenant AND s.id = p_memory
$$;
