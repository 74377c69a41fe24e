-- Ends the check of an entry. Whoever is walking catches it, and knows which entry that was.
CREATE OR REPLACE FUNCTION fail(p_reason text, p_detail text) RETURNS void
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RAISE SQLSTATE 'AM002' USING MESSAGE = p_reason || ' ' || coalesce(p_detail, '');
END
$$;
