CREATE OR REPLACE FUNCTION amber.log_status() RETURNS SETOF log_status
LANGUAGE sql STABLE SECURITY DEFINER AS $$
    SELECT s.* FROM amber.tenants() t (name), amber.tenant_log_status(t.name) s
$$;

COMMENT ON FUNCTION amber.log_status IS 'Each tenant''s sealing and embedding backlog, and why it is halted, if it is.';
GRANT EXECUTE ON FUNCTION amber.log_status TO amber_auditor;
