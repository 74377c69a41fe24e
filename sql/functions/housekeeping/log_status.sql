CREATE OR REPLACE FUNCTION amber.log_status(tenant text DEFAULT null) RETURNS SETOF log_status
LANGUAGE sql STABLE SECURITY DEFINER AS $$
    SELECT s.* FROM amber.tenants() t (name), tenant_log_status(t.name) s WHERE t.name = coalesce($1, t.name)
$$;

COMMENT ON FUNCTION amber.log_status IS 'Each tenant''s sealing and embedding backlog, and why it is halted, if it is.';
GRANT EXECUTE ON FUNCTION amber.log_status TO amber_auditor;
