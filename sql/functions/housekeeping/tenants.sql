CREATE OR REPLACE FUNCTION amber.tenants() RETURNS SETOF text
LANGUAGE sql STABLE SECURITY DEFINER AS $$
    SELECT '_brain' UNION ALL (SELECT name FROM roster WHERE tenant = '_brain' ORDER BY name)
$$;

COMMENT ON FUNCTION amber.tenants IS 'The names of the ledgers, the reserved one first.';
GRANT EXECUTE ON FUNCTION amber.tenants TO amber_auditor;
