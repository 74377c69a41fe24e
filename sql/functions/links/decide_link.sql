CREATE OR REPLACE PROCEDURE amber.decide_link(
    link_id uuid, decision text, offer text DEFAULT null, INOUT result jsonb DEFAULT null,
    INOUT ticket text DEFAULT null
)
LANGUAGE plpgsql AS $$
BEGIN
    CALL amber.perform('decide_link', jsonb_build_object(
        'link', link_id, 'decision', decision, 'offer', offer
    ), NULL, result, ticket);
END
$$;

COMMENT ON PROCEDURE amber.decide_link IS
'Decides on a link: accept (with the offer that amber.links shows), suspend, resume or revoke.';
GRANT EXECUTE ON PROCEDURE amber.decide_link TO amber_client;
