-- libsodium through pgsodium's library, without creating its extension: unless the library is preloaded, the
-- extension's event trigger breaks every ALTER TABLE, and a restored dump would lose its primary keys.
CREATE OR REPLACE FUNCTION sodium_sign(p_message bytea, p_secret_key bytea) RETURNS bytea
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS '$libdir/pgsodium', 'pgsodium_crypto_sign_detached';

CREATE OR REPLACE FUNCTION sodium_verify(p_signature bytea, p_message bytea, p_public_key bytea) RETURNS boolean
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS '$libdir/pgsodium', 'pgsodium_crypto_sign_verify_detached';
