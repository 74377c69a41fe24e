-- Whether this key signed the entry's envelope, for this tenant, operation and body.
CREATE OR REPLACE FUNCTION is_signed(p_entry entry, p_operation text, p_public_key bytea) RETURNS boolean
LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT CASE WHEN ed25519_verify(p_entry.signature, prefixed('envelope', utf8(p_entry.envelope)), p_public_key)
        THEN p_entry.envelope::jsonb @> jsonb_build_object(
            'tenant', p_entry.tenant, 'path', '/v1/' || p_operation, 'body', hex(digest_of('body', utf8(p_entry.body))))
        ELSE false END
$$;
