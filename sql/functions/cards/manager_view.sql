-- A card as its author or another of its managers sees it.
CREATE OR REPLACE FUNCTION manager_view(p_req request, p_card card) RETURNS jsonb
LANGUAGE sql STABLE AS $$
    SELECT public_view(p_card) || jsonb_build_object(
        'id', p_card.id,
        'author', p_card.author,
        'held_back', is_held_back(p_card),
        'sources', ARRAY(
            SELECT s.id FROM standing s
            WHERE s.tenant = p_card.tenant AND s.id = ANY (p_card.sources) AND may_read(p_req.caller, s)
            ORDER BY s.ord),
        'notice', 'This card is published: anyone who has its address can read it, with no login. It is not private, '
            || 'and it cannot be edited. To take it down, use Cards in the console, or run: '
            || 'amber card delete ' || p_card.key)
$$;
