CREATE OR REPLACE FUNCTION newest_in(p_scope scope, p_most integer) RETURNS SETOF uuid
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN QUERY
    SELECT w.id FROM unnest(p_scope.spaces) one_space, LATERAL (
        SELECT id, ord FROM walkable(p_scope) WHERE space = one_space ORDER BY ord DESC LIMIT p_most) w
    ORDER BY w.ord DESC LIMIT p_most;
END
$$;
