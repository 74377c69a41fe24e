CREATE OR REPLACE FUNCTION merkle_node(p_left bytea, p_right bytea) RETURNS bytea
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT sha256('\x01'::bytea || p_left || p_right)
$$;
