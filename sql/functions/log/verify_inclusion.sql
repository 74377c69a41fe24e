CREATE OR REPLACE FUNCTION amber.verify_inclusion(index bigint, size bigint, leaf_hash bytea, path bytea[], root bytea)
RETURNS boolean
LANGUAGE sql IMMUTABLE SECURITY DEFINER AS $$
    SELECT merkle_includes(index, size, leaf_hash, path, root)
$$;

COMMENT ON FUNCTION amber.verify_inclusion IS 'Checks an RFC 6962 audit path, from this log or any other.';
GRANT EXECUTE ON FUNCTION amber.verify_inclusion TO amber_client, amber_auditor;
