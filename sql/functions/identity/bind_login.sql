CREATE OR REPLACE FUNCTION bind_login(p_login text, p_tenant text, p_identity text) RETURNS void
LANGUAGE sql AS $$
    INSERT INTO binding (login, tenant, identity) VALUES (p_login, p_tenant, p_identity)
    ON CONFLICT (login) DO UPDATE SET tenant = excluded.tenant, identity = excluded.identity
$$;
