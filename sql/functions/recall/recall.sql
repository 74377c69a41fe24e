CREATE OR REPLACE PROCEDURE amber.recall(
    query text, k integer DEFAULT null, space text DEFAULT 'default', "where" jsonb DEFAULT null,
    as_of timestamptz DEFAULT null, include_withheld boolean DEFAULT null, spaces text[] DEFAULT null,
    tags text[] DEFAULT null, since timestamptz DEFAULT null, until timestamptz DEFAULT null,
    max_chars integer DEFAULT null, explain boolean DEFAULT null, "without" text[] DEFAULT null,
    exhaustive boolean DEFAULT null, embedding real[] DEFAULT null,
    INOUT result jsonb DEFAULT null, INOUT ticket text DEFAULT null
)
LANGUAGE plpgsql AS $$
BEGIN
    CALL amber.perform('recall', jsonb_build_object(
        'query', query, 'k', k, 'spaces', coalesce(spaces, ARRAY[space]), 'where', "where", 'as_of', as_of,
        'include_withheld', include_withheld, 'tags', tags, 'since', since, 'until', until, 'max_chars', max_chars,
        'explain', explain, 'without', "without", 'exhaustive', exhaustive), embedding, result, ticket);
END
$$;

COMMENT ON PROCEDURE amber.recall IS
'The memories that best answer a query, with a receipt. amber.hits(ticket) gives rows.';
GRANT EXECUTE ON PROCEDURE amber.recall TO amber_client;
