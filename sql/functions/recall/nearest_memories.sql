-- About p_limit eligible memories whose vectors are nearest to this one, in no order. A space is compared whole until
-- the housekeeper has linked nearly all of it.
CREATE OR REPLACE FUNCTION nearest_memories(p_scope scope, p_filter filter, p_vector halfvec, p_limit integer)
RETURNS uuid[]
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_large large_space;
    v_waiting uuid[];
    v_ids uuid[];
BEGIN
    FOR v_large IN
        SELECT * FROM large_space
        WHERE tenant = p_scope.tenant AND space = ANY (p_scope.spaces) AND p_vector IS NOT NULL
    LOOP
        v_waiting := ARRAY(
            SELECT memory FROM unlinked WHERE tenant = p_scope.tenant AND space = v_large.space LIMIT 2000);
        v_ids := v_ids || CASE
            WHEN v_large.linked AND cardinality(v_waiting) < 2000
                THEN v_waiting || nearest_by_signs(p_scope, p_filter, v_large.space, p_vector, p_limit)
            ELSE ARRAY(
                SELECT s.id FROM unnest(nearest_exactly(
                    p_scope, v_large.space, p_vector, p_limit * CASE WHEN p_filter IS NULL THEN 4 ELSE 100 END
                )) near (id), eligible_memory(p_scope, p_filter, near.id) s
                LIMIT p_limit)
        END;
    END LOOP;
    RETURN v_ids;
END
$$;
