CREATE OR REPLACE FUNCTION handle_revoke_secret(p_req request) RETURNS reply
LANGUAGE plpgsql AS $$
DECLARE
    v_secret secret := live_version_of(p_req);
BEGIN
    UPDATE secret SET revoked = true
    WHERE tenant = v_secret.tenant AND identity = v_secret.identity AND name = v_secret.name RETURNING * INTO v_secret;
    RETURN ROW(secret_fact(v_secret), null)::reply;
END
$$;
