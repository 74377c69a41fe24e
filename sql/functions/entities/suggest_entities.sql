CREATE OR REPLACE PROCEDURE amber.suggest_entities(
    text text, space text DEFAULT null, INOUT result jsonb DEFAULT null, INOUT ticket text DEFAULT null
)
LANGUAGE plpgsql AS $$
BEGIN
    CALL amber.perform('suggest_entities', jsonb_build_object(
        'text', text, 'spaces', nullif(ARRAY[space], '{NULL}')
    ), NULL, result, ticket);
END
$$;

COMMENT ON PROCEDURE amber.suggest_entities IS
'The known entities that a text names.';
GRANT EXECUTE ON PROCEDURE amber.suggest_entities TO amber_client;
