-- libsodium through pgsodium's extension, for an administrator who is no superuser and so cannot name a library.
CREATE EXTENSION IF NOT EXISTS pgsodium;
GRANT USAGE ON SCHEMA pgsodium TO amber_gate;

CREATE OR REPLACE FUNCTION sodium_sign(p_message bytea, p_secret_key bytea) RETURNS bytea
LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE AS $$
    SELECT pgsodium.crypto_sign_detached(p_message, p_secret_key)
$$;

CREATE OR REPLACE FUNCTION sodium_verify(p_signature bytea, p_message bytea, p_public_key bytea) RETURNS boolean
LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE AS $$
    SELECT pgsodium.crypto_sign_verify_detached(p_signature, p_message, p_public_key)
$$;
