CREATE OR REPLACE FUNCTION amber.tenant_log_status(tenant text) RETURNS SETOF log_status
LANGUAGE sql STABLE SECURITY DEFINER AS $$
    SELECT $1, log_size($1), u.entries, to_timestamp(u.oldest / 1e6), h.checkpoint_at, log_generation($1, NULL),
        (SELECT count(*) FROM unembedded w WHERE w.tenant = $1), h.halted, h.halted_detail
    FROM (SELECT count(*) AS entries, min(w.position) AS oldest FROM unsealed w WHERE w.tenant = $1) u
    LEFT JOIN housekeeping h ON h.tenant = $1
$$;

COMMENT ON FUNCTION amber.tenant_log_status IS 'One tenant''s row of amber.log_status.';
GRANT EXECUTE ON FUNCTION amber.tenant_log_status TO amber_auditor;
