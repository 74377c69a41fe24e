-- One memory, if it is eligible. It is looked up by its key whatever the planner believes about the space.
CREATE OR REPLACE FUNCTION eligible_memory(p_scope scope, p_filter filter, p_id uuid) RETURNS SETOF standing
LANGUAGE sql STABLE AS $$
    SELECT (found.memory).*
    FROM (SELECT s AS memory FROM standing s WHERE s.tenant = p_scope.tenant AND s.id = p_id OFFSET 0) found
    WHERE in_scope(p_scope, found.memory)
        AND (p_filter IS NULL OR passes(p_filter, (found.memory).metadata, (found.memory).tags, (found.memory).at))
$$;
