CREATE OR REPLACE FUNCTION in_scope(p_scope scope, p_memory standing) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT p_memory.space = ANY (p_scope.spaces) AND p_memory.class <= p_scope.class
        AND p_memory.saved_at <= p_scope.as_of AND (p_scope.withheld OR NOT is_withheld(p_memory.label))
$$;
