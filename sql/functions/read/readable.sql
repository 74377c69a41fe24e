-- The planner inlines this, so conditions and joins on it use the indexes of standing.
CREATE OR REPLACE FUNCTION readable(p_scope scope) RETURNS SETOF standing
LANGUAGE sql STABLE AS $$
    SELECT * FROM standing s WHERE s.tenant = p_scope.tenant AND in_scope(p_scope, s)
$$;
