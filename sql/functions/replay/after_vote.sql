CREATE OR REPLACE FUNCTION after_vote(p_memory replayed, p_event event) RETURNS replayed
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_vote amber_core.vote;
BEGIN
    IF p_event.kind = 'surveyed' THEN
        IF (p_event.fact -> 'lane' = 'true'
            AND (p_event.fact -> 'n')::integer = coalesce((p_memory.finding).n, 0) + 1) IS NOT TRUE THEN
            PERFORM fail('bad_vote', 'the finding is misnumbered, or the consensus lane was off');
        END IF;
        p_memory.finding := jsonb_populate_record(NULL::amber_core.finding, p_event.fact);
        RETURN p_memory;
    END IF;
    v_vote := jsonb_populate_record(v_vote, p_event.fact);
    v_vote.at := p_event.at;
    v_vote.entry := p_event.entry;
    v_vote.signer := p_event.signer;
    IF v_vote.n IS DISTINCT FROM coalesce(cardinality(p_memory.votes), 0) + 1
        OR NOT could_read(p_event.sender, p_memory)
        OR EXISTS (SELECT FROM unnest(p_memory.votes) v WHERE v.receipt = v_vote.receipt) THEN
        PERFORM fail(
            'bad_vote', 'it is misnumbered, its receipt has voted before, or the voter could not read the memory');
    END IF;
    p_memory.votes := p_memory.votes || v_vote;
    RETURN p_memory;
END
$$;
