CREATE OR REPLACE FUNCTION amber.log_head(tenant text, OUT size bigint, OUT root bytea, OUT generation integer)
LANGUAGE sql STABLE SECURITY DEFINER AS $$
    SELECT n, range_root($1, 0, n), log_generation($1, NULL) FROM log_size($1) n
$$;

COMMENT ON FUNCTION amber.log_head IS 'The stored tree as it stands, on the database''s word alone.';
GRANT EXECUTE ON FUNCTION amber.log_head TO amber_auditor;
