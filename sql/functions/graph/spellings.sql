-- The entities among these that the walk can see. Where both sides know one, home's spelling stands.
CREATE OR REPLACE FUNCTION spellings(p_walk walk, p_entities text[])
RETURNS TABLE (entity text, name text, kind text, side text)
LANGUAGE sql STABLE AS $$
    SELECT DISTINCT ON (1) entity_node(s, n.entity), n.name, n.kind, s.name
    FROM unnest(p_walk.sides) s, spellings_in(s.scope, keys_on(s, p_entities)) n
    ORDER BY 1, s.name
$$;
