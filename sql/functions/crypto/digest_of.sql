CREATE OR REPLACE FUNCTION digest_of(p_domain text, p_data bytea) RETURNS bytea
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT sha256(prefixed(p_domain, p_data))
$$;
