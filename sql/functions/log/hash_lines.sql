CREATE OR REPLACE FUNCTION hash_lines(p_hashes bytea[]) RETURNS text
LANGUAGE sql IMMUTABLE AS $$
    SELECT coalesce(string_agg(encode(hash, 'base64') || E'\n', '' ORDER BY n), '')
    FROM unnest(p_hashes) WITH ORDINALITY h (hash, n)
$$;
