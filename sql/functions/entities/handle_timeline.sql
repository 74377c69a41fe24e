CREATE OR REPLACE FUNCTION handle_timeline(p_req request) RETURNS reply
LANGUAGE sql AS $$
    SELECT * FROM entity_page(p_req, p_oldest_first => true)
$$;
