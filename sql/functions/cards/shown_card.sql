-- A card as the site shows it, or null if the site must not.
CREATE OR REPLACE FUNCTION shown_card(p_tenant text, p_key text) RETURNS jsonb
LANGUAGE sql STABLE AS $$
    SELECT public_view(c) || jsonb_build_object('body', c.body)
    FROM card c WHERE c.tenant = p_tenant AND c.key = p_key AND NOT c.deleted AND NOT is_held_back(c)
$$;
