CREATE OR REPLACE FUNCTION entity_names(p_walk walk, p_entities text[]) RETURNS jsonb
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN (SELECT jsonb_object_agg(entity, name) FROM spellings(p_walk, p_entities));
END
$$;
