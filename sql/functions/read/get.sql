CREATE OR REPLACE PROCEDURE amber.get(id uuid, INOUT result jsonb DEFAULT null, INOUT ticket text DEFAULT null)
LANGUAGE plpgsql AS $$
BEGIN
    CALL amber.perform('get', jsonb_build_object('memory', id), NULL, result, ticket);
END
$$;

COMMENT ON PROCEDURE amber.get IS 'One memory, as the only hit.';
GRANT EXECUTE ON PROCEDURE amber.get TO amber_client;
