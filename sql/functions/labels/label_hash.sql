CREATE OR REPLACE FUNCTION label_hash(p_memory uuid, p_digest bytea, p_entry uuid, p_previous bytea, p_label text)
RETURNS bytea LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT digest_of('label', uuid_send(p_memory) || p_digest || uuid_send(p_entry)
        || coalesce(p_previous, unhex(repeat('00', 32))) || utf8(p_label))
$$;
