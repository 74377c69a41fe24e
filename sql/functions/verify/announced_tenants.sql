CREATE OR REPLACE FUNCTION amber.announced_tenants(tenant text DEFAULT '_brain') RETURNS text[]
LANGUAGE sql STABLE SECURITY DEFINER AS $$
    SELECT ARRAY(SELECT m.body ->> 'name' FROM mandates($1) m WHERE m.operation = 'create_tenant' AND m.body ? 'name')
$$;

COMMENT ON FUNCTION amber.announced_tenants IS 'The tenants that the reserved ledger names, whatever the tables say.';
GRANT EXECUTE ON FUNCTION amber.announced_tenants TO amber_auditor;
