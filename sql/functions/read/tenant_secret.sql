CREATE OR REPLACE FUNCTION tenant_secret(p_tenant text) RETURNS bytea
LANGUAGE sql STABLE AS $$
    SELECT secret FROM tenant WHERE tenant = p_tenant
$$;
