-- The readable memories that no index offers: those that wait to be filed, and those of small spaces.
CREATE OR REPLACE FUNCTION unfiled_memories(p_scope scope) RETURNS uuid[]
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_large constant text[] := ARRAY(
        SELECT space FROM large_space WHERE tenant = p_scope.tenant AND space = ANY (p_scope.spaces));
    v_small scope := p_scope;
BEGIN
    v_small.spaces := ARRAY(SELECT unnest(p_scope.spaces) EXCEPT SELECT unnest(v_large));
    RETURN some_eligible(v_small, NULL, NULL) || ARRAY(
        SELECT s.id FROM unfiled u, eligible_memory(p_scope, NULL, u.memory) s
        WHERE u.tenant = p_scope.tenant AND u.space = ANY (v_large));
END
$$;
