CREATE OR REPLACE PROCEDURE amber.create_card(
    title text, bullets text[], conclusion text, sources uuid[], tags text[] DEFAULT null, body text DEFAULT null,
    INOUT result jsonb DEFAULT null, INOUT ticket text DEFAULT null
)
LANGUAGE plpgsql AS $$
BEGIN
    CALL amber.perform('create_card', jsonb_build_object('card', jsonb_build_object(
        'title', title, 'bullets', bullets, 'conclusion', conclusion, 'sources', sources, 'tags', tags, 'body', body
    )), NULL, result, ticket);
END
$$;

COMMENT ON PROCEDURE amber.create_card IS 'Publishes a card at once. Needs the right to publish.';
GRANT EXECUTE ON PROCEDURE amber.create_card TO amber_client;
