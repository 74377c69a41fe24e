-- A revoked name can be used again, and goes on counting its versions.
CREATE OR REPLACE FUNCTION handle_store_secret(p_req request) RETURNS reply
LANGUAGE plpgsql AS $$
DECLARE
    v_secret secret;
BEGIN
    INSERT INTO secret AS s (tenant, identity, name, handle, version, revoked)
    VALUES (p_req.tenant, (p_req.caller).name, p_req.args ->> 'name', (p_req.args ->> 'handle')::uuid, 1, false)
    ON CONFLICT (tenant, identity, name) DO UPDATE
    SET handle = excluded.handle, version = s.version + 1, revoked = false WHERE s.revoked
    RETURNING * INTO v_secret;
    IF NOT FOUND THEN
        PERFORM refuse('secret_exists', p_req.args ->> 'name');
    END IF;
    RETURN ROW(secret_fact(v_secret), null)::reply;
END
$$;
