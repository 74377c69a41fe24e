-- libsodium through PyNaCl. An untrusted language, so these two stay with the superuser who made them.
CREATE EXTENSION IF NOT EXISTS plpython3u;

CREATE OR REPLACE FUNCTION sodium_sign(p_message bytea, p_secret_key bytea) RETURNS bytea
LANGUAGE plpython3u IMMUTABLE STRICT PARALLEL SAFE AS $$
import nacl.bindings
return nacl.bindings.crypto_sign(p_message, p_secret_key)[:64]
$$;

CREATE OR REPLACE FUNCTION sodium_verify(p_signature bytea, p_message bytea, p_public_key bytea) RETURNS boolean
LANGUAGE plpython3u IMMUTABLE STRICT PARALLEL SAFE AS $$
import nacl.bindings
try:
    nacl.bindings.crypto_sign_open(p_signature + p_message, p_public_key)
except nacl.exceptions.BadSignatureError:
    return False
return True
$$;
