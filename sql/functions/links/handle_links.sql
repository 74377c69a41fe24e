-- Asks nothing of any partner, so it answers while one is down.
CREATE OR REPLACE FUNCTION handle_links(p_req request) RETURNS reply
LANGUAGE sql AS $$
    SELECT '{}'::jsonb, jsonb_build_object('links', ARRAY(
        SELECT describe_link(l, p_req.caller) FROM links_of(p_req) l ORDER BY l.partner, l.id))
$$;
