-- What the writer may want to know about a new memory.
CREATE OR REPLACE FUNCTION advise(p_req request, p_draft draft) RETURNS jsonb
LANGUAGE sql STABLE AS $$
    SELECT '{}'::jsonb
$$;
