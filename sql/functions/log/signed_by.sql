-- Whether this key signed the checkpoint, under the origin as its name. A witness's signature is skipped.
CREATE OR REPLACE FUNCTION signed_by(p_head tree_head, p_public_key bytea) RETURNS boolean
LANGUAGE sql STABLE AS $$
    SELECT EXISTS (
        SELECT FROM unnest(p_head.signatures) line, split_part(line, ' ', 3) encoded,
            decode(CASE WHEN encoded ~ '^[A-Za-z0-9+/]{90}[AEIMQUYcgkosw048]=$' THEN encoded END, 'base64') blob
        WHERE split_part(line, ' ', 2) = p_head.origin
            AND substr(blob, 1, 4) = substr(sha256(utf8(p_head.origin) || '\x0a01'::bytea || p_public_key), 1, 4)
            AND ed25519_verify(substr(blob, 5), utf8(p_head.signed_text), p_public_key))
$$;
