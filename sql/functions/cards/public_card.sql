CREATE OR REPLACE FUNCTION amber.public_card(key text) RETURNS jsonb
LANGUAGE plpgsql STABLE SECURITY DEFINER AS $$
DECLARE
    v_card record;
BEGIN
    SELECT c.tenant, c.id INTO v_card FROM card c WHERE c.key = public_card.key;
    RETURN CASE WHEN FOUND THEN shown_card(v_card.tenant, v_card.id) END;
END
$$;

COMMENT ON FUNCTION amber.public_card IS 'The published card with this key, or null. It writes no entry.';
GRANT EXECUTE ON FUNCTION amber.public_card TO amber_visitor, amber_client;
