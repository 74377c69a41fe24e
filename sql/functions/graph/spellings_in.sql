-- How each entity is written: as in the first of its earliest events that gave it a type, or else in the first.
CREATE OR REPLACE FUNCTION spellings_in(p_scope scope, p_entities text[])
RETURNS TABLE (entity text, name text, kind text)
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN QUERY
    SELECT e, best.name, nullif(best.kind, '') FROM unnest(p_entities) e, LATERAL (
        SELECT early.name, early.kind FROM unnest(p_scope.spaces) one_space, LATERAL (
            SELECT m.* FROM mention m, event_by_id(ROW(p_scope.*), m.memory) s
            WHERE m.tenant = p_scope.tenant AND m.space = one_space AND m.entity = e ORDER BY m.at, m.ord LIMIT 4) early
        ORDER BY early.kind = '', early.at, early.ord LIMIT 1) best;
END
$$;
