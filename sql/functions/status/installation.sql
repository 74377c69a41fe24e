CREATE OR REPLACE FUNCTION amber.installation(OUT rules text, OUT binding text)
LANGUAGE sql STABLE SECURITY DEFINER AS $$
    SELECT obj_description('alembic_version'::regclass, 'pg_class'), b.binding FROM brain b
$$;

COMMENT ON FUNCTION amber.installation IS 'A fingerprint of the SQL that was last loaded, and who provides Ed25519.';
GRANT EXECUTE ON FUNCTION amber.installation TO amber_auditor;
