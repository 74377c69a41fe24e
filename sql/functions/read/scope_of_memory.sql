-- The scope of a memory's space. A memory that the caller may not read looks absent. A reviewer sees the withheld.
CREATE OR REPLACE FUNCTION scope_of_memory(p_req request, p_id uuid) RETURNS scope
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_memory standing;
    v_scope scope;
BEGIN
    SELECT * INTO v_memory FROM standing WHERE tenant = p_req.tenant AND id = p_id;
    IF NOT FOUND OR NOT may_read(p_req.caller, v_memory) THEN
        PERFORM refuse('not_found', p_id::text);
    END IF;
    v_scope := scope_for(p_req, ARRAY[v_memory.space]);
    v_scope.withheld := v_scope.withheld OR may(p_req.caller, 'review');
    IF is_withheld(v_memory.label) AND NOT v_scope.withheld THEN
        PERFORM refuse('withheld', p_id::text);
    END IF;
    RETURN v_scope;
END
$$;
