CREATE OR REPLACE FUNCTION amber.sizes() RETURNS TABLE (name text, bytes bigint)
LANGUAGE sql STABLE SECURITY DEFINER AS $$
    SELECT relname::text, table_bytes(oid) FROM pg_class
    WHERE relnamespace = 'amber_core'::regnamespace AND relkind = 'r' AND relname <> 'alembic_version'
    ORDER BY 2 DESC, 1
$$;

COMMENT ON FUNCTION amber.sizes IS 'What each table takes on disk, with its indexes; the largest first.';
GRANT EXECUTE ON FUNCTION amber.sizes TO amber_auditor;
