CREATE OR REPLACE FUNCTION marks_key(p_tenant text) RETURNS bytea
LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT hmac(prefixed('marks', ''), secret, 'sha256') FROM tenant WHERE tenant = p_tenant
$$;
