-- Signs the verdict and writes the request's one entry. Without a refusal, the request was accepted with this effect.
CREATE OR REPLACE FUNCTION write_entry(
    p_req request, p_envelope text, p_signature bytea, p_body text, p_effect jsonb, p_refusal text
) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    v_verdict text;
    v_now bigint;
BEGIN
    SELECT jsonb_strip_nulls(jsonb_build_object(
        'format', 1, 'rules', 1, 'request', hex(p_req.hash), 'time', micros(p_req.at), 'notary', n.epoch,
        'grant', (p_req.caller).grant_entry, 'policy', p_req.policy_entry,
        'custodial', CASE WHEN (p_req.caller).login IS NOT NULL OR (p_req.caller).name = 'notary' THEN true END,
        'refusal', p_refusal, 'effect', CASE WHEN p_refusal IS NULL THEN coalesce(p_effect, '{}') END))::text
    INTO v_verdict
    FROM identity n WHERE n.tenant = p_req.tenant AND n.name = 'notary';
    IF NOT FOUND THEN
        PERFORM turn_away('unknown_tenant');
    ELSIF octet_length(v_verdict) > 4 * 1048576 THEN
        PERFORM refuse('too_large', 'the record of this request would be over 4 MiB, which verifiers do not read');
    END IF;

    INSERT INTO entry (
        tenant, id, decided_at, identity, operation, refusal, envelope, signature, body, verdict, notary_signature)
    VALUES (
        p_req.tenant, p_req.entry, p_req.at, (p_req.caller).name, p_req.operation, p_refusal,
        p_envelope, p_signature, p_body, v_verdict, sign_as(p_req.tenant, 'notary', 'verdict', v_verdict));

    -- After every waiting entry that this one could have seen, even if the clock has stepped back.
    v_now := micros(clock_timestamp());
    INSERT INTO unsealed (tenant, position, entry)
    SELECT p_req.tenant, coalesce(max(position) + 1, v_now), p_req.entry
    FROM unsealed WHERE tenant = p_req.tenant AND position >= v_now;
END
$$;
