CREATE OR REPLACE FUNCTION nearest_exactly(p_scope scope, p_filter filter, p_space text, p_vector halfvec, p_limit integer)
RETURNS uuid[] LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN ARRAY(
        SELECT s.id FROM (
            SELECT memory FROM passage WHERE tenant = p_scope.tenant AND space = p_space AND model = p_scope.model
            ORDER BY vector <#> p_vector LIMIT p_limit * CASE WHEN p_filter IS NULL THEN 4 ELSE 100 END
        ) near, eligible_memory(p_scope, p_filter, near.memory) s
        LIMIT p_limit);
END
$$;
