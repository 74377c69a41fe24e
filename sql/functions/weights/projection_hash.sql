CREATE OR REPLACE FUNCTION projection_hash(p_memory uuid, p_old bigint, p_new bigint, p_node bytea, p_previous bytea)
RETURNS bytea LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT sha256('aimos.cwc/v1\000'::bytea
        || uuid_send(p_memory) || int8send(p_old) || int8send(p_new) || p_node || p_previous)
$$;
