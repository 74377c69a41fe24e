-- One event, by its key whatever the planner believes about the space. Given ROW(p_scope.*), the planner takes the
-- scope apart once instead of at every row.
CREATE OR REPLACE FUNCTION event_by_id(p_scope scope, p_id uuid) RETURNS SETOF standing
LANGUAGE sql STABLE AS $$
    SELECT * FROM (SELECT * FROM standing WHERE tenant = p_scope.tenant AND id = p_id OFFSET 0) s
    WHERE is_event(p_scope, ROW(s.*))
$$;
