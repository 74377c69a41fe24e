-- RFC 6962: the zero byte keeps a leaf from ever passing for a node.
CREATE OR REPLACE FUNCTION merkle_leaf(p_data bytea) RETURNS bytea
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT sha256('\x00'::bytea || p_data)
$$;
