-- For a memory's history: its transitions, and what each lane gives now.
CREATE OR REPLACE FUNCTION weight_history(p_req request, p_memory uuid) RETURNS jsonb
LANGUAGE sql STABLE AS $$
    SELECT jsonb_build_object(
        'weights', ARRAY(
            SELECT jsonb_build_object('old', t.old / 1000::float8, 'new', t.new / 1000::float8, 'entry', t.entry,
                'at', (SELECT e.decided_at FROM entry e WHERE e.tenant = p_req.tenant AND e.id = t.entry))
            FROM transition t WHERE t.tenant = p_req.tenant AND t.memory = p_memory ORDER BY t.n),
        'lanes', to_jsonb(w) || jsonb_build_object('votes', c -> 'votes'))
    FROM standing s, weight_case(p_req.tenant, p_memory, p_req.policy) c,
        weigh(s.tenant, s.id, s.writer, (c -> 'votes')::bigint, (c -> 'finding')::bigint, c -> 'distrusted') w
    WHERE s.tenant = p_req.tenant AND s.id = p_memory
$$;
