CREATE OR REPLACE FUNCTION amber.public_card(key text) RETURNS jsonb
LANGUAGE sql SECURITY DEFINER AS $$
    SELECT shown FROM card_tenants($1) tenant, shown_card(tenant, $1) shown WHERE shown IS NOT NULL LIMIT 1
$$;

COMMENT ON FUNCTION amber.public_card IS 'The published card with this key, or null. It writes no entry.';
GRANT EXECUTE ON FUNCTION amber.public_card TO amber_visitor, amber_client;
