CREATE OR REPLACE FUNCTION amber.report_halt(tenant text, reason text, detail text) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER AS $$
#variable_conflict use_column
BEGIN
    INSERT INTO housekeeping (tenant, halted, halted_detail) VALUES ($1, $2, $3)
    ON CONFLICT (tenant) DO UPDATE SET halted = excluded.halted, halted_detail = excluded.halted_detail
    WHERE housekeeping.halted_detail IS DISTINCT FROM excluded.halted_detail OR housekeeping.halted IS NULL;
END
$$;

COMMENT ON FUNCTION amber.report_halt IS 'Housekeeper: says why it has stopped signing for a tenant.';
GRANT EXECUTE ON FUNCTION amber.report_halt TO amber_housekeeper;
