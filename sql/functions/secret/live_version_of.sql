-- The caller's own secret of the request's name, locked until the request commits.
CREATE OR REPLACE FUNCTION live_version_of(p_req request) RETURNS secret
LANGUAGE plpgsql AS $$
DECLARE
    v_secret secret;
BEGIN
    SELECT * INTO v_secret FROM secret
    WHERE tenant = p_req.tenant AND identity = (p_req.caller).name AND name = p_req.args ->> 'name' FOR UPDATE;
    IF NOT FOUND THEN
        PERFORM refuse('unknown_secret', p_req.args ->> 'name');
    ELSIF v_secret.revoked THEN
        PERFORM refuse('secret_revoked', v_secret.name);
    END IF;
    RETURN v_secret;
END
$$;
