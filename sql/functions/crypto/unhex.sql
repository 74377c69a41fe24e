CREATE OR REPLACE FUNCTION unhex(p_hex text) RETURNS bytea
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT decode(p_hex, 'hex')
$$;
