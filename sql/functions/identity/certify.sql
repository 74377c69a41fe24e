-- Starts an identity's next epoch. Its grant, if it has one, carries over.
CREATE OR REPLACE FUNCTION certify(p_req request, p_name text, p_epoch integer) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    v_public_key constant bytea := unhex(p_req.args ->> 'public_key');
    v_secret_key constant bytea := unhex(p_req.args ->> 'held_key') || v_public_key;
    v_login constant text := p_req.args ->> 'login';
BEGIN
    IF (v_secret_key IS NOT NULL) <> (v_login IS NOT NULL OR p_name = 'notary') THEN
        PERFORM refuse('invalid_argument',
            'the database holds the keys of the notary and of bound roles, and no others');
    ELSIF v_secret_key IS NOT NULL AND NOT ed25519_verify(sodium_sign('', v_secret_key), '', v_public_key) THEN
        PERFORM refuse('invalid_argument', 'held_key does not belong to public_key');
    END IF;

    INSERT INTO identity (tenant, name, epoch, public_key, expires_at, login, certificate_entry, operations)
    VALUES (
        p_req.tenant, p_name, p_epoch, v_public_key, to_timestamp((p_req.args ->> 'expires')::bigint), v_login,
        p_req.entry, CASE WHEN p_name IN ('notary', 'housekeeper') THEN ARRAY[p_name] ELSE '{}' END)
    ON CONFLICT (tenant, name) DO UPDATE SET
        epoch = excluded.epoch, public_key = excluded.public_key, expires_at = excluded.expires_at, revoked = false,
        login = excluded.login, certificate_entry = excluded.certificate_entry;

    DELETE FROM held_key WHERE tenant = p_req.tenant AND identity = p_name;
    INSERT INTO held_key SELECT p_req.tenant, p_name, v_secret_key WHERE v_secret_key IS NOT NULL;
    IF p_name = 'notary' THEN
        INSERT INTO notary (tenant, epoch, certificate_entry) VALUES (p_req.tenant, p_epoch, p_req.entry);
    ELSIF v_login IS NOT NULL THEN
        PERFORM bind_login(v_login, p_req.tenant, p_name);
    END IF;
END
$$;
