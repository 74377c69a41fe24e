CREATE OR REPLACE FUNCTION tenant_log_status(p_tenant text) RETURNS log_status
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN (
        SELECT ROW(
            p_tenant, log_size(p_tenant), u.entries, to_timestamp(u.oldest / 1e6), h.checkpoint_at,
            log_generation(p_tenant, NULL), (SELECT count(*) FROM unembedded WHERE tenant = p_tenant),
            h.halted, h.halted_detail)::log_status
        FROM (SELECT count(*) AS entries, min(position) AS oldest FROM unsealed WHERE tenant = p_tenant) u
        LEFT JOIN housekeeping h ON h.tenant = p_tenant);
END
$$;
