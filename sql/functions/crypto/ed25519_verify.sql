-- Never null. The lengths are checked here because pgsodium reads past the end of a short signature.
CREATE OR REPLACE FUNCTION ed25519_verify(p_signature bytea, p_message bytea, p_public_key bytea) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT CASE WHEN length(p_signature) = 64 AND length(p_public_key) = 32
        THEN sodium_verify(p_signature, p_message, p_public_key) IS TRUE ELSE false END
$$;
