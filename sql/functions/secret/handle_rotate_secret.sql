CREATE OR REPLACE FUNCTION handle_rotate_secret(p_req request) RETURNS reply
LANGUAGE plpgsql AS $$
DECLARE
    v_old constant secret := live_version_of(p_req);
    v_new secret;
BEGIN
    UPDATE secret SET handle = (p_req.args ->> 'handle')::uuid, version = version + 1
    WHERE tenant = v_old.tenant AND identity = v_old.identity AND name = v_old.name RETURNING * INTO v_new;
    RETURN ROW(secret_fact(v_new) || jsonb_build_object('replaced', v_old.handle), null)::reply;
END
$$;
