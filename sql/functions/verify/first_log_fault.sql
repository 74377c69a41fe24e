-- The earliest fault of the log, given the earliest that its replay met. At one place, what an entry is comes before
-- whether it is listed twice, and that before who signed it and what it says.
CREATE OR REPLACE FUNCTION first_log_fault(p_tenant text, p_replayed fault) RETURNS fault
LANGUAGE sql STABLE AS $$
    SELECT fault FROM (
        SELECT f, CASE f.reason WHEN 'entry_missing' THEN 0 ELSE 2 END FROM listing_faults(p_tenant) f
        UNION ALL
        SELECT p_replayed, CASE WHEN p_replayed.reason IN ('entry_missing', 'entry_malformed') THEN 1 ELSE 3 END
        UNION ALL
        SELECT f, 4 FROM mandate_faults(p_tenant) f
    ) found (fault, turn)
    WHERE (fault).reason IS NOT NULL ORDER BY (fault).place, turn LIMIT 1
$$;
