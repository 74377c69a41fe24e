-- Ties a memory's content to its label under the tenant's secret, so that every disclosure can check both cheaply.
CREATE OR REPLACE FUNCTION seal_of(p_secret bytea, p_memory uuid, p_digest bytea, p_label label) RETURNS uuid
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT uuid_of(hmac(prefixed('seal', uuid_send(p_memory) || p_digest || enum_send(p_label)), p_secret, 'sha256'))
$$;
