CREATE OR REPLACE PROCEDURE amber.search_partner(
    sentence text, link_id uuid, k integer DEFAULT null, embedding real[] DEFAULT null,
    INOUT result jsonb DEFAULT null, INOUT ticket text DEFAULT null
)
LANGUAGE plpgsql AS $$
BEGIN
    CALL amber.perform('search_partner', jsonb_build_object(
        'query', sentence, 'link', link_id, 'k', k
    ), embedding, result, ticket);
END
$$;

COMMENT ON PROCEDURE amber.search_partner IS
'Recalls from the memory of a linked tenant. amber.hits(ticket) gives rows.';
GRANT EXECUTE ON PROCEDURE amber.search_partner TO amber_client;
