CREATE OR REPLACE PROCEDURE amber.memories_by_entity(
    entity text, since timestamptz DEFAULT null, until timestamptz DEFAULT null, "limit" integer DEFAULT null,
    "offset" integer DEFAULT null, space text DEFAULT null, INOUT result jsonb DEFAULT null,
    INOUT ticket text DEFAULT null
)
LANGUAGE plpgsql AS $$
BEGIN
    CALL amber.perform('memories_by_entity', jsonb_build_object(
        'entity', entity, 'since', since, 'until', until, 'limit', "limit", 'offset', "offset",
        'spaces', nullif(ARRAY[space], '{NULL}')
    ), NULL, result, ticket);
END
$$;

COMMENT ON PROCEDURE amber.memories_by_entity IS
'The memories of an entity and its aliases, newest first.';
GRANT EXECUTE ON PROCEDURE amber.memories_by_entity TO amber_client;
