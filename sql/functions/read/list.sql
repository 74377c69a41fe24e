CREATE OR REPLACE PROCEDURE amber.list(
    space text DEFAULT null, thread text DEFAULT null, after uuid DEFAULT null, page_size integer DEFAULT null,
    newest_first boolean DEFAULT null, include_superseded boolean DEFAULT null,
    INOUT result jsonb DEFAULT null, INOUT ticket text DEFAULT null
)
LANGUAGE plpgsql AS $$
BEGIN
    CALL amber.perform('list', jsonb_build_object(
        'space', space, 'thread', thread, 'after', after, 'limit', page_size, 'newest_first', newest_first,
        'include_superseded', include_superseded), NULL, result, ticket);
END
$$;

COMMENT ON PROCEDURE amber.list IS 'A page of a space, in the order of saving. Pass the result''s "next" as after.';
GRANT EXECUTE ON PROCEDURE amber.list TO amber_client;
