-- The best memories by the fused channels. Small spaces are scored whole; large ones go through their index.
CREATE OR REPLACE FUNCTION shortlist(p_scope scope, p_query query, p_limit integer) RETURNS candidate[]
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF NOT p_query.exhaustive AND has_large_space(p_scope) THEN
        RETURN shortlist_by_index(p_scope, p_query, p_limit);
    END IF;
    RETURN shortlist_whole(p_scope, p_query, NULL, p_limit);
END
$$;
