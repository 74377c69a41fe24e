-- Names, or objects with a name and a type. Of two spellings of one entity, the first stands.
CREATE OR REPLACE FUNCTION given_entities(p_given jsonb) RETURNS entity_cue[]
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
BEGIN
    RETURN ARRAY(
        SELECT DISTINCT ON (entity) ROW(entity, btrim(name), coalesce(given ->> 'type', ''), true)::entity_cue
        FROM jsonb_array_elements(p_given) WITH ORDINALITY g (given, n),
            coalesce(given ->> 'name', given #>> '{}') name, entity_key(name) entity
        WHERE entity <> '' ORDER BY entity, n);
END
$$;
