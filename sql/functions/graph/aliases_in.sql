CREATE OR REPLACE FUNCTION aliases_in(p_scope scope, p_entities text[]) RETURNS TABLE (entity text, other text)
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN QUERY
    SELECT DISTINCT a.entity, a.other FROM alias a
    WHERE a.tenant = p_scope.tenant AND a.space = ANY (p_scope.spaces) AND a.entity = ANY (p_entities)
        AND a.class <= p_scope.class;
END
$$;
