-- An entity's id in a walk. Keys are lower case, so the prefix keeps a partner's namesake apart unless it is aliased.
CREATE OR REPLACE FUNCTION entity_node(p_side side, p_key text) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT CASE WHEN p_side.name = 'home' THEN p_key ELSE coalesce(p_side.nodes ->> p_key, 'REMOTE:' || p_key) END
$$;
