-- 80 bits, in letters and digits that are not mistaken for each other when typed from an image. The tenant's secret
-- keeps it from readers of the ledger, and a rebuild arrives at the same one.
CREATE OR REPLACE FUNCTION card_key(p_secret bytea, p_entry uuid) RETURNS text
LANGUAGE sql STABLE AS $$
    SELECT string_agg(substr('0123456789abcdefghjkmnpqrstvwxyz', get_byte(mac, n) % 32 + 1, 1), '' ORDER BY n)
    FROM hmac(prefixed('card', uuid_send(p_entry)), p_secret, 'sha256') mac, generate_series(0, 15) n
$$;
