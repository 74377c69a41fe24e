CREATE OR REPLACE FUNCTION amber.extends(tenant text, checkpoint text) RETURNS boolean
LANGUAGE sql STABLE SECURITY DEFINER AS $$
    SELECT CASE WHEN h.size <= log_size($1) THEN range_root($1, 0, h.size) = h.root ELSE false END
    FROM read_checkpoint($2) h
$$;

COMMENT ON FUNCTION amber.extends IS
'Whether the stored tree begins with a checkpoint''s. verify_ledger checks the rest.';
GRANT EXECUTE ON FUNCTION amber.extends TO amber_auditor;
