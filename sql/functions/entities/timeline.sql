CREATE OR REPLACE PROCEDURE amber.timeline(
    entity text, since timestamptz DEFAULT null, until timestamptz DEFAULT null, "limit" integer DEFAULT null,
    "offset" integer DEFAULT null, space text DEFAULT null, INOUT result jsonb DEFAULT null,
    INOUT ticket text DEFAULT null
)
LANGUAGE plpgsql AS $$
BEGIN
    CALL amber.perform('timeline', jsonb_build_object(
        'entity', entity, 'since', since, 'until', until, 'limit', "limit", 'offset', "offset",
        'spaces', nullif(ARRAY[space], '{NULL}')
    ), NULL, result, ticket);
END
$$;

COMMENT ON PROCEDURE amber.timeline IS
'The memories of an entity and its aliases, oldest first.';
GRANT EXECUTE ON PROCEDURE amber.timeline TO amber_client;
