-- The first 16 bytes of a hash.
CREATE OR REPLACE FUNCTION uuid_of(p_hash bytea) RETURNS uuid
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT hex(substr(p_hash, 1, 16))::uuid
$$;
