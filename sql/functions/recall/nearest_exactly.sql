-- The memories of a space's nearest vectors, nearest first, readable or not. A bitmap scan reads them in the order of
-- the disk, which is several times quicker than in that of their random ids.
CREATE OR REPLACE FUNCTION nearest_exactly(p_scope scope, p_space text, p_vector halfvec, p_limit integer)
RETURNS uuid[] LANGUAGE plpgsql STABLE SET enable_indexscan = off AS $$
BEGIN
    RETURN ARRAY(
        SELECT memory FROM passage WHERE tenant = p_scope.tenant AND space = p_space AND model = p_scope.model
        ORDER BY vector <#> p_vector LIMIT p_limit);
END
$$;
