CREATE OR REPLACE FUNCTION amber.public_cards(
    words text DEFAULT '', nickname text DEFAULT '', filing_tag text DEFAULT '', after text DEFAULT ''
) RETURNS jsonb
LANGUAGE sql SECURITY DEFINER AS $$
    SELECT jsonb_build_object(
        'cards', coalesce(jsonb_agg(shown ORDER BY n) FILTER (WHERE n <= 24), '[]'),
        'next', CASE WHEN count(*) > 24 THEN min(place) FILTER (WHERE n = 24) END)
    FROM (
        SELECT place, shown, row_number() OVER (ORDER BY place COLLATE "C" DESC) AS n
        FROM card_tenants(NULL) tenant, listed_cards(tenant, words, nickname, filing_tag, after, 25)
    ) found
$$;

COMMENT ON FUNCTION amber.public_cards IS
'A page of the gallery, newest first: listed cards with all the words in their title, conclusion or tags.';
GRANT EXECUTE ON FUNCTION amber.public_cards TO amber_visitor, amber_client;
