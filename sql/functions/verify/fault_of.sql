-- A fault of no one entry.
CREATE OR REPLACE FUNCTION fault_of(p_reason text, p_detail text) RETURNS fault
LANGUAGE sql IMMUTABLE AS $$
    SELECT ROW(null, p_reason, null, null, p_detail)::fault
$$;
