CREATE OR REPLACE FUNCTION amber.verify_consistency(
    old_size bigint, old_root bytea, new_size bigint, new_root bytea, path bytea[]
) RETURNS boolean
LANGUAGE sql IMMUTABLE SECURITY DEFINER AS $$
    SELECT merkle_extends(old_size, old_root, new_size, new_root, path)
$$;

COMMENT ON FUNCTION amber.verify_consistency IS 'Checks an RFC 6962 consistency path, from this log or any other.';
GRANT EXECUTE ON FUNCTION amber.verify_consistency TO amber_client, amber_auditor;
