-- Builds the request that a client would, signs it with a key that the database holds, and enters the gate.
CREATE OR REPLACE FUNCTION submit_held(
    p_tenant text, p_identity text, p_operation text, p_arguments jsonb, p_vector real[] DEFAULT null,
    OUT ticket text, OUT accepted boolean
)
LANGUAGE plpgsql AS $$
DECLARE
    v_model constant text := (SELECT policy #>> '{model,id}' FROM tenant WHERE tenant = p_tenant);
    v_parts record;
    v_envelope text;
BEGIN
    IF p_operation = 'save' AND jsonb_typeof(p_arguments -> 'items') = 'array' THEN
        SELECT * INTO v_parts FROM pack_items(p_arguments, p_vector);
    ELSE
        SELECT * INTO v_parts FROM pack_fields(p_operation, p_arguments, p_vector);
    END IF;
    IF cardinality(v_parts.vectors) > 0 THEN
        v_parts.body := v_parts.body || jsonb_build_object('model', v_model);
    END IF;
    v_envelope := jsonb_build_object(
        'brain', (SELECT id FROM brain), 'tenant', p_tenant, 'identity', p_identity,
        'epoch', (find_identity(p_tenant, p_identity)).epoch, 'method', 'POST', 'path', '/v1/' || p_operation,
        'body', hex(digest_of('body', utf8(v_parts.body::text))), 'nonce', hex(gen_random_bytes(12)),
        'time', micros(clock_timestamp()) / 1000000);
    SELECT s.ticket, s.accepted INTO ticket, accepted FROM amber.submit(
        p_tenant, v_envelope, sign_as(p_tenant, p_identity, 'envelope', v_envelope),
        v_parts.body::text, v_parts.attachments, v_parts.vectors) s;
END
$$;
