CREATE OR REPLACE PROCEDURE amber.alias(
    name text, same_as text, space text DEFAULT null, classification text DEFAULT null, retract boolean DEFAULT null,
    INOUT result jsonb DEFAULT null, INOUT ticket text DEFAULT null
)
LANGUAGE plpgsql AS $$
BEGIN
    CALL amber.perform('alias', jsonb_build_object(
        'name', name, 'same_as', same_as, 'space', space, 'classification', classification, 'retract', retract
    ), NULL, result, ticket);
END
$$;

COMMENT ON PROCEDURE amber.alias IS
'Declares that two entities are one, or retracts that.';
GRANT EXECUTE ON PROCEDURE amber.alias TO amber_client;
