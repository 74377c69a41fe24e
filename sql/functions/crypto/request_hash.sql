CREATE OR REPLACE FUNCTION request_hash(p_envelope text, p_signature bytea) RETURNS bytea
LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT digest_of('request', p_signature || utf8(p_envelope))
$$;
