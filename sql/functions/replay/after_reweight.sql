-- The housekeeper signs what the database works out. Here that is held against the ledger, and not against any table.
CREATE OR REPLACE FUNCTION after_reweight(p_memory replayed, p_event event) RETURNS replayed
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_fact constant jsonb := p_event.fact;
    v_new constant integer := v_fact -> 'new';
    v_n constant integer := coalesce(cardinality(p_memory.transitions), 0) + 1;
    v_previous constant bytea := coalesce((p_memory.transitions[v_n - 1]).hash, unhex(repeat('00', 32)));
    v_hash constant bytea := projection_hash(p_memory.id, p_memory.weight, v_new, unhex(v_fact ->> 'node'), v_previous);
    v_finding constant amber_core.finding := CASE WHEN v_fact -> 'lane' = 'true' THEN p_memory.finding END;
BEGIN
    IF (v_new <> p_memory.weight AND v_fact @> jsonb_build_object(
        'old', p_memory.weight, 'previous', hex(v_previous), 'effect', jsonb_build_object('n', v_n, 'hash', hex(v_hash))
    )) IS NOT TRUE THEN
        PERFORM fail('bad_weight', 'the transition changes nothing, or does not continue its chain');
    ELSIF (v_fact -> 'finding')::integer IS DISTINCT FROM v_finding.n OR NOT v_fact @> (
        SELECT jsonb_build_object(
            'new', (SELECT target
                FROM weigh_evidence(p_memory.votes, v_finding, p_memory.writer, v_fact -> 'distrusted')),
            'votes', count(*),
            'evidence', hex(digest_of('evidence', coalesce(string_agg(uuid_send(v.entry), '' ORDER BY v.n), ''))))
        FROM unnest(p_memory.votes) v
    ) THEN
        PERFORM fail('bad_weight', format('the evidence on the ledger does not give the weight %s', v_new));
    END IF;
    p_memory.transitions := p_memory.transitions || ROW(
        p_memory.id, p_event.entry, v_n, p_memory.weight, v_new, p_memory.tenant, v_hash,
        unhex(v_fact #>> '{effect,signature}'))::amber_core.transition;
    p_memory.weight := v_new;
    RETURN p_memory;
END
$$;
