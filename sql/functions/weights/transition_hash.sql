CREATE OR REPLACE FUNCTION transition_hash(p_tenant text, p_memory uuid, p_old bigint, p_new bigint, p_node bytea)
RETURNS bytea LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT sha256('aimos.cognitive-transition/v2\000'::bytea || int4send(octet_length(p_tenant)) || utf8(p_tenant)
        || uuid_send(p_memory) || int8send(p_old) || int8send(p_new) || p_node)
$$;
