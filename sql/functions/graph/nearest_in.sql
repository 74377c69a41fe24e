CREATE OR REPLACE FUNCTION nearest_in(p_scope scope, p_vector halfvec, p_k integer) RETURNS SETOF uuid
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN QUERY
    SELECT v.memory FROM vectors_in(p_scope, ARRAY(SELECT id FROM walkable(p_scope))) v
    ORDER BY v.vector <#> p_vector LIMIT p_k;
END
$$;
