CREATE OR REPLACE FUNCTION find_neighbours(p_req request, p_draft draft) RETURNS draft
LANGUAGE sql STABLE AS $$
    SELECT p_draft
$$;
