-- A card's row as its first entry leaves it, for the handler and for a replay.
CREATE OR REPLACE FUNCTION new_card(
    p_tenant text, p_entry uuid, p_at timestamptz, p_author text, p_card jsonb
) RETURNS card
LANGUAGE sql STABLE AS $$
    SELECT p_at, p_entry, 0, false, false, p_tenant, p_author, card_key(tenant_secret(p_tenant), p_entry), '[]'::jsonb,
        ARRAY(SELECT DISTINCT id::uuid FROM unnest(texts(p_card -> 'sources')) id ORDER BY 1),
        card_face(p_card), p_card ->> 'body'
$$;
