-- A memory stands in the graph where its first passage does.
CREATE OR REPLACE FUNCTION vectors_in(p_scope scope, p_ids uuid[]) RETURNS SETOF memory_vector
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN QUERY
    SELECT s.id, p.vector FROM unnest(p_ids) i, event_by_id(ROW(p_scope.*), i) s, LATERAL (
        SELECT vector, model FROM passage
        WHERE tenant = s.tenant AND memory = s.id AND entry = s.embedding AND n = 1 OFFSET 0) p
    WHERE p.model = p_scope.model;
END
$$;
