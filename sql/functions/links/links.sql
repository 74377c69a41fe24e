CREATE OR REPLACE PROCEDURE amber.links(
    INOUT result jsonb DEFAULT null, INOUT ticket text DEFAULT null
)
LANGUAGE plpgsql AS $$
BEGIN
    CALL amber.perform('links', '{}', NULL, result, ticket);
END
$$;

COMMENT ON PROCEDURE amber.links IS
'The links of this tenant, and whether each can be read.';
GRANT EXECUTE ON PROCEDURE amber.links TO amber_client;
