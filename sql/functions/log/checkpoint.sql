CREATE OR REPLACE FUNCTION amber.checkpoint(tenant text DEFAULT 'default') RETURNS text
LANGUAGE sql STABLE SECURITY DEFINER AS $$
    SELECT c.note FROM checkpoint c WHERE c.tenant = $1
$$;

COMMENT ON FUNCTION amber.checkpoint IS 'The latest signed checkpoint (C2SP tlog-checkpoint). Keep copies elsewhere.';
GRANT EXECUTE ON FUNCTION amber.checkpoint TO amber_auditor;
