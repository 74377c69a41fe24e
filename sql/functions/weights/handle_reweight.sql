-- The one writer of weights, reached through amber.apply_signed_cognitive_reweight's request. By now the gate has
-- checked the tenant, the signer, its epoch and the request's own signature.
CREATE OR REPLACE FUNCTION handle_reweight(p_req request) RETURNS reply
LANGUAGE plpgsql AS $$
DECLARE
    v_memory constant uuid := p_req.args ->> 'memory';
    v_old constant bigint := p_req.args ->> 'old';
    v_new constant bigint := p_req.args ->> 'new';
    v_signature constant bytea := p_req.attachments[1];
    v_hash constant bytea := projection_hash(v_memory, v_old, v_new, p_req.hash, unhex(p_req.args ->> 'previous'));
    v_case jsonb;
    v_code text;
    v_n integer;
BEGIN
    PERFORM hold_weight(p_req.tenant, v_memory);
    v_case := weight_case(p_req.tenant, v_memory, p_req.policy);
    v_code := CASE
        WHEN v_case IS NULL THEN 'not_found'
        WHEN NOT ed25519_verify(
            v_signature, transition_hash(p_req.tenant, v_memory, v_old, v_new, p_req.hash), (p_req.caller).public_key)
            THEN 'bad_transition_signature'
        WHEN least(v_old, v_new) < 100 OR greatest(v_old, v_new) > 3000 THEN 'weight_out_of_bounds'
        WHEN v_old = v_new THEN 'weight_unchanged'
        WHEN p_req.args -> 'old' <> v_case -> 'old' THEN 'weight_discontinuous'
        WHEN p_req.args -> 'previous' <> v_case -> 'previous' THEN 'weight_fork'
        WHEN p_req.args <> v_case THEN 'weight_unsupported'
    END;
    IF v_code IS NOT NULL THEN
        PERFORM refuse(v_code);
    END IF;

    INSERT INTO transition (tenant, memory, n, entry, old, new, hash, signature)
    SELECT p_req.tenant, v_memory, coalesce(max(n), 0) + 1, p_req.entry, v_old, v_new, v_hash, v_signature
    FROM transition WHERE tenant = p_req.tenant AND memory = v_memory
    RETURNING n INTO v_n;
    UPDATE standing SET weight = v_new WHERE tenant = p_req.tenant AND id = v_memory;
    DELETE FROM unweighed WHERE tenant = p_req.tenant AND memory = v_memory;
    RETURN ROW(jsonb_build_object('n', v_n, 'hash', hex(v_hash), 'signature', hex(v_signature)), NULL)::reply;
END
$$;
