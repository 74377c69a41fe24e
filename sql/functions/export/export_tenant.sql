CREATE OR REPLACE FUNCTION amber.export_tenant(tenant text) RETURNS TABLE (line text)
LANGUAGE sql STABLE SECURITY DEFINER AS $$
    SELECT tenant_lines($1, false)
$$;

COMMENT ON FUNCTION amber.export_tenant IS 'One tenant''s lines of a bundle with no content.';
GRANT EXECUTE ON FUNCTION amber.export_tenant TO amber_auditor;
