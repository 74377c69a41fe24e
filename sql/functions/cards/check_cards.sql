CREATE OR REPLACE FUNCTION check_cards(p_tenant text) RETURNS TABLE (subject text, detail text)
LANGUAGE sql STABLE AS $$
    SELECT coalesce(kept.id, due.id)::text, 'the card differs from its entries'
    FROM (SELECT * FROM card WHERE tenant = p_tenant) kept FULL JOIN replayed_cards(p_tenant) due USING (id)
    WHERE to_jsonb(kept) IS DISTINCT FROM to_jsonb(due)
    UNION ALL
    SELECT coalesce(kept.author, due.author), 'the nickname differs from its entries'
    FROM (SELECT * FROM nickname WHERE tenant = p_tenant) kept FULL JOIN replayed_nicknames(p_tenant) due USING (author)
    WHERE to_jsonb(kept) IS DISTINCT FROM to_jsonb(due)
$$;
