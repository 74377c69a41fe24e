-- Surveys a page of a space, and hands out the memories that the lane would move.
CREATE OR REPLACE FUNCTION handle_consensus_report(p_req request) RETURNS reply
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_scope constant scope := scope_for(p_req, ARRAY[p_req.args ->> 'space']);
    v_limit constant integer := p_req.args ->> 'limit';
    v_after constant bigint := (SELECT ord FROM readable(v_scope) WHERE id = (p_req.args ->> 'after')::uuid);
    v_found record;
    v_reply reply;
BEGIN
    SELECT array_agg((s).id ORDER BY (s).ord) FILTER (WHERE lift <> 0) AS ids,
        array_agg(jsonb_build_object('memory', (s).id, 'supporters', f.supporters, 'opponents', f.opponents,
            'factor', 1 + lift / 1000::float8) ORDER BY (s).ord) FILTER (WHERE lift <> 0) AS findings,
        (array_agg((s).id ORDER BY (s).ord))[v_limit] AS next
    INTO v_found
    FROM (
        SELECT s FROM standing s
        WHERE s.tenant = p_req.tenant AND s.space = v_scope.spaces[1] AND in_scope(v_scope, s)
            AND s.ord > coalesce(v_after, 0)
        ORDER BY s.ord LIMIT v_limit) page,
        poll_neighbours(s, v_scope.model) f,
        consensus_lift(f.supporters, f.opponents, distrusted_signers(p_req.tenant)) lift;

    v_reply := disclose(p_req, v_scope, v_found.ids);
    v_reply.answer := v_reply.answer || jsonb_build_object(
        'findings', coalesce(v_found.findings, '{}'), 'next', v_found.next, 'active', consensus_is_on(p_req.policy));
    RETURN v_reply;
END
$$;
