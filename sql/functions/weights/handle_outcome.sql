CREATE OR REPLACE FUNCTION handle_outcome(p_req request) RETURNS reply
LANGUAGE plpgsql AS $$
DECLARE
    v_memory constant uuid := p_req.args ->> 'memory';
    v_receipt entry;
    v_effect jsonb;
    v_vote vote;
BEGIN
    SELECT * INTO v_receipt FROM entry
    WHERE tenant = p_req.tenant AND id = (p_req.args ->> 'receipt')::uuid AND identity = (p_req.caller).name;
    v_effect := v_receipt.verdict::jsonb -> 'effect';
    v_vote.score := jsonb_path_query_first(
        v_effect, 'strict $.hits[*] ? (@[0] == $memory)[1]', p_req.args, silent => true);
    IF v_vote.score IS NULL THEN
        PERFORM refuse('receipt_mismatch');
    ELSIF NOT EXISTS (
        SELECT FROM standing s WHERE s.tenant = p_req.tenant AND s.id = v_memory AND may_read(p_req.caller, s)
    ) THEN
        PERFORM refuse('not_found', v_memory::text);
    END IF;
    v_vote.score := CASE WHEN v_receipt.operation = 'recall'
        THEN uncalibrated(p_req.tenant, (v_effect ->> 'calibration')::uuid, v_vote.score) END;

    PERFORM hold_weight(p_req.tenant, v_memory);
    INSERT INTO vote (tenant, memory, n, entry, receipt, at, signer, value, external, score)
    SELECT p_req.tenant, v_memory, coalesce(max(n), 0) + 1, p_req.entry, v_receipt.id, p_req.at, (p_req.caller).name,
        (p_req.args ->> 'value')::smallint, (p_req.caller).origin = 'external', v_vote.score
    FROM vote WHERE tenant = p_req.tenant AND memory = v_memory
    ON CONFLICT (tenant, memory, receipt) DO NOTHING
    RETURNING * INTO v_vote;
    IF NOT FOUND THEN
        PERFORM refuse('already_voted');
    END IF;
    RETURN ROW(jsonb_build_object('n', v_vote.n, 'external', v_vote.external, 'score', v_vote.score), '{}')::reply;
END
$$;
