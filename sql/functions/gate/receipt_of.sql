-- The entry, with the master's certificate for its notary, so that the master's public key alone can check it.
CREATE OR REPLACE FUNCTION receipt_of(p_tenant text, p_entry uuid) RETURNS jsonb
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_entry entry;
    v_certificate entry;
BEGIN
    SELECT * INTO v_entry FROM entry WHERE tenant = p_tenant AND id = p_entry;
    SELECT c.* INTO v_certificate FROM notary n JOIN entry c ON c.tenant = n.tenant AND c.id = n.certificate_entry
    WHERE n.tenant = p_tenant AND n.epoch = (v_entry.verdict::jsonb ->> 'notary')::integer;
    RETURN jsonb_build_object(
        'id', v_entry.id, 'envelope', v_entry.envelope, 'signature', hex(v_entry.signature), 'body', v_entry.body,
        'verdict', v_entry.verdict, 'notary_signature', hex(v_entry.notary_signature),
        'certificate', jsonb_build_object(
            'envelope', v_certificate.envelope, 'signature', hex(v_certificate.signature), 'body', v_certificate.body));
END
$$;
