CREATE OR REPLACE FUNCTION handle_memories_by_entity(p_req request) RETURNS reply
LANGUAGE sql AS $$
    SELECT * FROM entity_page(p_req, p_oldest_first => false)
$$;
