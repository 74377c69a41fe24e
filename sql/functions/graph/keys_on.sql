-- The keys that these entities of a walk have on one side.
CREATE OR REPLACE FUNCTION keys_on(p_side side, p_nodes text[]) RETURNS text[]
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
BEGIN
    RETURN CASE WHEN p_side.name = 'home' THEN p_nodes ELSE ARRAY(
        SELECT coalesce(p_side.keys ->> n, substr(n, 8)) FROM unnest(p_nodes) n
        WHERE p_side.keys ? n OR n LIKE 'REMOTE:%') END;
END
$$;
