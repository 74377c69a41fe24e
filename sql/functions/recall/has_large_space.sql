CREATE OR REPLACE FUNCTION has_large_space(p_scope scope) RETURNS boolean
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN EXISTS (SELECT FROM large_space WHERE tenant = p_scope.tenant AND space = ANY (p_scope.spaces));
END
$$;
