CREATE OR REPLACE FUNCTION handle_secrets(p_req request) RETURNS reply
LANGUAGE sql STABLE AS $$
    SELECT '{}'::jsonb, jsonb_build_object('secrets', ARRAY(
        SELECT secret_fact(s) FROM secret s
        WHERE tenant = p_req.tenant AND identity = (p_req.caller).name ORDER BY name))
$$;
