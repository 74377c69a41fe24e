-- An identity after one of the master's entries about it. Before its first certificate its epoch is 0.
CREATE OR REPLACE FUNCTION after_mandate(p_identity identity, p_entry uuid, p_operation text, p_body jsonb)
RETURNS identity LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_epoch constant integer := CASE p_operation WHEN 'open_tenant' THEN 1 ELSE (p_body ->> 'epoch')::integer END;
    v_is_own constant boolean := p_identity.name IN ('notary', 'housekeeper');
BEGIN
    IF (p_identity.name <> 'master' AND CASE p_operation
        WHEN 'grant' THEN p_identity.epoch > 0
        WHEN 'revoke' THEN p_identity.epoch = v_epoch AND p_identity.name <> 'notary'
        ELSE p_identity.epoch + 1 = v_epoch AND NOT (v_is_own AND p_body ?| '{login,expires}')
    END) IS NOT TRUE THEN
        PERFORM fail('bad_certificate',
            format('%s does not follow epoch %s of %s', p_operation, p_identity.epoch, p_identity.name));
    END IF;

    IF p_operation = 'revoke' THEN
        p_identity.revoked := true;
    ELSIF p_operation <> 'grant' THEN
        p_identity.epoch := v_epoch;
        p_identity.public_key := unhex(p_body ->> 'public_key');
        p_identity.expires_at := to_timestamp((p_body ->> 'expires')::bigint);
        p_identity.revoked := false;
        p_identity.login := p_body ->> 'login';
        p_identity.certificate_entry := p_entry;
        p_identity.operations := CASE WHEN v_is_own THEN ARRAY[p_identity.name] ELSE p_identity.operations END;
    END IF;
    IF p_body ? 'grant' THEN
        p_identity := after_grant(p_identity, p_entry, p_body -> 'grant');
    END IF;
    IF p_identity.login IS NOT NULL AND may(p_identity, 'review') THEN
        PERFORM fail('bad_certificate', 'the database holds the key of the reviewer ' || p_identity.name);
    END IF;
    RETURN p_identity;
END
$$;
