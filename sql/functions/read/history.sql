CREATE OR REPLACE PROCEDURE amber.history(id uuid, INOUT result jsonb DEFAULT null, INOUT ticket text DEFAULT null)
LANGUAGE plpgsql AS $$
BEGIN
    CALL amber.perform('history', jsonb_build_object('memory', id), NULL, result, ticket);
END
$$;

COMMENT ON PROCEDURE amber.history IS 'A memory''s versions as hits, oldest first, with its labels and weights.';
GRANT EXECUTE ON PROCEDURE amber.history TO amber_client;
