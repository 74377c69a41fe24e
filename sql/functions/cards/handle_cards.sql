CREATE OR REPLACE FUNCTION handle_cards(p_req request) RETURNS reply
LANGUAGE sql STABLE AS $$
    WITH page AS (
        SELECT c AS card, row_number() OVER (ORDER BY c.created_at DESC, c.id DESC) AS n
        FROM card c
        WHERE c.tenant = p_req.tenant AND NOT c.deleted AND manages_cards(p_req.caller, c.author)
            AND c.id = coalesce((p_req.args ->> 'id')::uuid, c.id)
            AND (NOT p_req.args ? 'after' OR (c.created_at, c.id) < (
                SELECT a.created_at, a.id FROM card a
                WHERE a.tenant = p_req.tenant AND a.id = (p_req.args ->> 'after')::uuid))
    ), wanted (size) AS (SELECT (p_req.args ->> 'limit')::integer)
    SELECT '{}'::jsonb, jsonb_build_object(
        'cards', ARRAY(SELECT manager_view(p_req, page.card) FROM page WHERE n <= size ORDER BY n),
        'next', (SELECT (page.card).id FROM page WHERE n = size AND EXISTS (SELECT FROM page WHERE n > size)))
    FROM wanted
$$;
