-- An entity's events in one space.
CREATE OR REPLACE FUNCTION mentions_between(p_scope scope, p_space text, p_entity text, p_after moment, p_before moment)
RETURNS TABLE (memory uuid, at timestamptz, ord bigint, entities text[])
LANGUAGE sql STABLE AS $$
    SELECT m.memory, m.at, m.ord, s.entities
    FROM mention m, event_by_id(p_scope, m.memory) s
    WHERE m.tenant = p_scope.tenant AND m.space = p_space AND m.entity = p_entity
        AND (m.at, m.ord) > (p_after.at, p_after.ord) AND (m.at, m.ord) < (p_before.at, p_before.ord)
$$;
