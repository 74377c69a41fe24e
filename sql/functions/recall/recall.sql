CREATE OR REPLACE PROCEDURE amber.recall(
    query text, k integer DEFAULT null, space text DEFAULT 'default', as_of timestamptz DEFAULT null,
    embedding real[] DEFAULT null, INOUT result jsonb DEFAULT null, INOUT ticket text DEFAULT null
)
LANGUAGE plpgsql AS $$
BEGIN
    CALL amber.perform(
        'recall', jsonb_build_object('query', query, 'k', k, 'spaces', ARRAY[space], 'as_of', as_of), embedding, result, ticket);
END
$$;

COMMENT ON PROCEDURE amber.recall IS 'The memories that best answer a query, with a receipt. amber.hits(ticket) gives rows.';
GRANT EXECUTE ON PROCEDURE amber.recall TO amber_client;
