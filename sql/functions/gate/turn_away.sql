-- Ends a request that did not authenticate. It is counted, and gets no entry.
CREATE OR REPLACE FUNCTION turn_away(p_code text) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    RAISE SQLSTATE 'AM001' USING MESSAGE = p_code;
END
$$;
