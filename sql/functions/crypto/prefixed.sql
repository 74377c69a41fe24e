-- Everything signed or hashed starts with its own domain, so that one kind of thing never passes for another.
CREATE OR REPLACE FUNCTION prefixed(p_domain text, p_data bytea) RETURNS bytea
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT ('amber.' || p_domain || '/v1')::bytea || '\x00'::bytea || p_data
$$;
