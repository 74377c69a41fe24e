-- One tenant's newest cards that match a search of the gallery, whatever their case. Each comes with its place, which
-- sorts by time across tenants.
CREATE OR REPLACE FUNCTION listed_cards(
    p_tenant text, p_words text, p_nickname text, p_tag text, p_after text, p_limit integer
) RETURNS TABLE (place text, shown jsonb)
LANGUAGE sql STABLE AS $$
    SELECT place, public_view(found) FROM (
        SELECT place, c AS found
        FROM card c LEFT JOIN nickname n ON n.tenant = c.tenant AND n.author = c.author,
            concat(micros(c.created_at), c.key) place,
            lower(concat_ws(' ', c.face ->> 'title', c.face ->> 'conclusion',
                array_to_string(texts(c.face -> 'tags'), ' ')) COLLATE pg_c_utf8) searched
        WHERE c.tenant = p_tenant AND c.listed AND NOT c.deleted AND (p_after = '' OR place < p_after COLLATE "C")
            AND lower(p_nickname COLLATE pg_c_utf8) IN ('', lower(n.nickname COLLATE pg_c_utf8))
            AND (p_tag = '' OR lower(c.filing_tags::text COLLATE pg_c_utf8)::jsonb ? lower(p_tag COLLATE pg_c_utf8))
            AND NOT EXISTS (
                SELECT FROM string_to_table(lower(left(p_words, 200) COLLATE pg_c_utf8), ' ') word
                WHERE strpos(searched, word) = 0)
            AND NOT is_held_back(c)
        ORDER BY c.created_at DESC, c.key DESC LIMIT p_limit
    ) newest
$$;
