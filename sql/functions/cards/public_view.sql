-- What anyone may know of a card, its body apart. It names no tenant, identity or memory.
CREATE OR REPLACE FUNCTION public_view(p_card card) RETURNS jsonb
LANGUAGE sql STABLE AS $$
    SELECT p_card.face || jsonb_build_object(
        'key', p_card.key,
        'url', (
            SELECT rtrim(policy ->> 'card_address', '/') || '/' || p_card.key FROM tenant WHERE tenant = p_card.tenant),
        'source_count', cardinality(p_card.sources),
        'created_at', p_card.created_at,
        'listed', p_card.listed,
        'filing_tags', p_card.filing_tags,
        'nickname', (
            SELECT nullif(n.nickname, '') FROM nickname n
            WHERE n.tenant = p_card.tenant AND n.author = p_card.author))
$$;
