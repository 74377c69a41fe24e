CREATE OR REPLACE PROCEDURE amber.content(
    id uuid, "offset" integer DEFAULT null, "limit" integer DEFAULT null, link_id uuid DEFAULT null,
    INOUT result jsonb DEFAULT null, INOUT ticket text DEFAULT null
)
LANGUAGE plpgsql AS $$
BEGIN
    CALL amber.perform('content', jsonb_build_object(
        'memory', id, 'offset', "offset", 'limit', "limit", 'link', link_id
    ), NULL, result, ticket);
END
$$;

COMMENT ON PROCEDURE amber.content IS
'One page of the text of a memory, at home or across a link.';
GRANT EXECUTE ON PROCEDURE amber.content TO amber_client;
