-- Where an entity leads, and with what share: mostly to the memories that are about it, and a little to those that
-- mention it, which says less the more entities it was found among.
-- An entity that many memories have leads nowhere in particular, and is left.
CREATE OR REPLACE FUNCTION concept_edges(p_scope scope, p_space text, p_entity text, p_among integer)
RETURNS TABLE (memory uuid, share float8) LANGUAGE sql STABLE AS $$
    SELECT unnest(ids), share / cardinality(ids) FROM (
        SELECT 0.25::float8 AS share, ARRAY(
            SELECT id FROM (
                SELECT s.id, s.speaker FROM mention m, eligible_memory(p_scope, NULL, m.memory) s
                WHERE m.tenant = p_scope.tenant AND m.space = p_space AND m.entity = p_entity AND m.subject
                LIMIT 4) about
            WHERE speaker IS NULL  -- a turn that opens with a name is more often said to someone than about them
        ) AS ids
        UNION ALL
        SELECT 0.04 / (p_among * p_among), ARRAY(
            SELECT s.id FROM mention m, eligible_memory(p_scope, NULL, m.memory) s
            WHERE m.tenant = p_scope.tenant AND m.space = p_space AND m.entity = p_entity LIMIT 4)
        OFFSET 0) edges
    WHERE cardinality(ids) BETWEEN 1 AND 3
$$;
