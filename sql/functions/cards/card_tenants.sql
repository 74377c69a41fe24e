-- The tenants worth asking for the card with this key or, given none, for the gallery.
CREATE OR REPLACE FUNCTION card_tenants(p_key text) RETURNS SETOF text
LANGUAGE sql STABLE AS $$
    SELECT tenant FROM card WHERE key = p_key
    UNION
    SELECT tenant FROM card WHERE p_key IS NULL AND listed AND NOT deleted
$$;
