-- The graph holds what a recall could return: no withheld memory, and no version that the reader can see superseded.
CREATE OR REPLACE FUNCTION is_event(p_scope scope, p_memory standing) RETURNS boolean
LANGUAGE sql STABLE AS $$
    SELECT in_scope(p_scope, p_memory)
        AND (p_memory.successor IS NULL OR NOT is_in_sight(p_scope, p_memory.successor))
$$;
