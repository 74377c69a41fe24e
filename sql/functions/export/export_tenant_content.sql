-- Granted to no one: only an administrator, who can read the tables anyway, may call it.
CREATE OR REPLACE FUNCTION amber.export_tenant_content(tenant text) RETURNS TABLE (line text)
LANGUAGE sql STABLE SECURITY DEFINER AS $$
    SELECT tenant_lines($1, true)
$$;

COMMENT ON FUNCTION amber.export_tenant_content IS 'Administrator: one tenant''s lines of a bundle, with all content.';
