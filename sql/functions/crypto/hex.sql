CREATE OR REPLACE FUNCTION hex(p_bytes bytea) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT encode(p_bytes, 'hex')
$$;
