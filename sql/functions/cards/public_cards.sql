CREATE OR REPLACE FUNCTION amber.public_cards(
    words text DEFAULT '', nickname text DEFAULT '', filing_tag text DEFAULT '', after text DEFAULT ''
) RETURNS jsonb
LANGUAGE plpgsql STABLE SECURITY DEFINER AS $$
DECLARE
    v_words constant text[] := string_to_array(lower(left(words, 200) COLLATE pg_c_utf8), ' ');
    v_before constant timestamptz := coalesce((SELECT c.created_at FROM card c WHERE c.key = after), 'infinity');
    v_found record;
    v_cards jsonb[] := '{}';
BEGIN
    FOR v_found IN
        SELECT c.tenant, c.id FROM card c LEFT JOIN nickname n ON n.tenant = c.tenant AND n.author = c.author
        WHERE c.listed AND NOT c.deleted AND (c.created_at, c.key) < (v_before, after)
            AND lower(public_cards.nickname COLLATE pg_c_utf8) IN ('', lower(n.nickname COLLATE pg_c_utf8))
            AND (filing_tag = '' OR lower(c.filing_tags::text COLLATE pg_c_utf8)::jsonb ? lower(filing_tag COLLATE pg_c_utf8))
            AND NOT EXISTS (
                SELECT FROM unnest(v_words) word WHERE strpos(lower(concat_ws(' ',
                    c.face ->> 'title', c.face ->> 'conclusion', array_to_string(texts(c.face -> 'tags'), ' ')
                ) COLLATE pg_c_utf8), word) = 0)
        ORDER BY c.created_at DESC, c.key DESC
    LOOP
        v_cards := array_remove(v_cards || (shown_card(v_found.tenant, v_found.id) - 'body'), NULL);
        EXIT WHEN cardinality(v_cards) > 24;
    END LOOP;
    RETURN jsonb_build_object('cards', v_cards[:24], 'next', CASE WHEN cardinality(v_cards) > 24 THEN v_cards[24] -> 'key' END);
END
$$;

COMMENT ON FUNCTION amber.public_cards IS
'A page of the gallery, newest first: listed cards with all the words in their title, conclusion or tags.';
GRANT EXECUTE ON FUNCTION amber.public_cards TO amber_visitor, amber_client;
