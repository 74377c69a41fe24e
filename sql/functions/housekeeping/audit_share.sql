CREATE OR REPLACE FUNCTION amber.audit_share(tenant text) RETURNS double precision
LANGUAGE sql STABLE SECURITY DEFINER AS $$
    SELECT policy_value(t.policy, 'vector_audit')::double precision FROM tenant t WHERE t.tenant = $1
$$;

COMMENT ON FUNCTION amber.audit_share IS 'Housekeeper: the policy''s vector_audit.';
GRANT EXECUTE ON FUNCTION amber.audit_share TO amber_housekeeper;
