CREATE OR REPLACE FUNCTION entity_nodes(p_side side, p_keys text[]) RETURNS text[]
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
BEGIN
    RETURN ARRAY(SELECT entity_node(p_side, k) FROM unnest(p_keys) k);
END
$$;
