-- Who sent this, for which operation. Turns away whatever does not prove it.
CREATE OR REPLACE FUNCTION authenticate(p_tenant text, p_envelope text, p_signature bytea, p_body text) RETURNS request
LANGUAGE plpgsql AS $$
DECLARE
    v_envelope constant jsonb := read_envelope(p_envelope);
    v_req request;
    v_brain text;
    v_code text;
BEGIN
    v_req.tenant := p_tenant;
    v_req.entry := entry_id(p_envelope);
    v_req.hash := request_hash(p_envelope, p_signature);
    v_req.operation := CASE WHEN v_envelope ->> 'method' = 'POST' AND starts_with(v_envelope ->> 'path', '/v1/')
        THEN substr(v_envelope ->> 'path', 5) ELSE '' END;

    PERFORM hold_authority(p_tenant, v_envelope ->> 'identity', v_req.entry);
    v_req.at := clock_timestamp();
    v_req.caller := find_identity(p_tenant, v_envelope ->> 'identity');
    SELECT id::text INTO v_brain FROM brain;
    SELECT policy, policy_entry, secret INTO v_req.policy, v_req.policy_entry, v_req.secret
    FROM tenant WHERE tenant = p_tenant;

    v_code := CASE
        -- An older snapshot would not see a revocation.
        WHEN current_setting('transaction_isolation') <> 'read committed' THEN 'wrong_isolation'
        WHEN v_envelope ->> 'brain' <> v_brain THEN 'wrong_brain'
        WHEN v_envelope ->> 'tenant' IS DISTINCT FROM p_tenant THEN 'wrong_tenant'
        WHEN v_req.secret IS NULL AND (v_req.operation, (v_req.caller).name) IS DISTINCT FROM ('open_tenant', 'master')
            THEN 'unknown_tenant'
        WHEN (v_req.caller).name IS NULL THEN 'unknown_identity'
        WHEN (v_envelope ->> 'epoch')::integer <> (v_req.caller).epoch THEN 'stale_epoch'
        WHEN NOT ed25519_verify(p_signature, prefixed('envelope', utf8(p_envelope)), (v_req.caller).public_key)
            THEN 'bad_signature'
        WHEN (v_req.caller).revoked THEN 'revoked'
        WHEN (v_req.caller).expires_at <= v_req.at THEN 'certificate_expired'
        WHEN octet_length(p_body) > 1048576 THEN 'body_too_large'
        WHEN v_envelope ->> 'body' IS DISTINCT FROM hex(digest_of('body', utf8(p_body))) THEN 'body_mismatch'
    END;
    IF v_code IS NULL AND abs(micros(v_req.at) - (v_envelope ->> 'time')::bigint * 1000000) > 300 * 1000000 THEN
        -- A late retry still gets its first verdict.
        v_code := (
            SELECT 'stale_request' WHERE NOT EXISTS (SELECT FROM entry WHERE tenant = p_tenant AND id = v_req.entry));
    END IF;
    IF v_code IS NOT NULL THEN
        PERFORM turn_away(v_code);
    END IF;
    RETURN v_req;
END
$$;
