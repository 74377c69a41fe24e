CREATE OR REPLACE FUNCTION walkable(p_scope scope) RETURNS SETOF standing
LANGUAGE sql STABLE AS $$
    SELECT * FROM standing s WHERE s.tenant = p_scope.tenant AND is_event(p_scope, s)
$$;
