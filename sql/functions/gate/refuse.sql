-- Ends the request with a refusal from the catalog. The gate catches it and puts the code on record; the detail and
-- the extra fields go only to the caller.
CREATE OR REPLACE FUNCTION refuse(p_code text, p_detail text DEFAULT null, p_extra jsonb DEFAULT '{}') RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    RAISE SQLSTATE 'AM000' USING
        MESSAGE = p_code, DETAIL = p_extra || jsonb_build_object('code', p_code, 'detail', left(p_detail, 300));
END
$$;
