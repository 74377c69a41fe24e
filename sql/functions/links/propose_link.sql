CREATE OR REPLACE PROCEDURE amber.propose_link(
    partner text, direction text DEFAULT 'both', spaces text[] DEFAULT '{default}',
    partner_spaces text[] DEFAULT '{default}', ceiling text DEFAULT 'internal', expires timestamptz DEFAULT null,
    aliases jsonb DEFAULT null, link_id uuid DEFAULT null, INOUT result jsonb DEFAULT null,
    INOUT ticket text DEFAULT null
)
LANGUAGE plpgsql AS $$
BEGIN
    CALL amber.perform('propose_link', jsonb_build_object(
        'partner', partner, 'direction', direction, 'spaces', spaces, 'partner_spaces', partner_spaces,
        'ceiling', ceiling, 'expires', expires, 'aliases', aliases, 'link', link_id
    ), NULL, result, ticket);
END
$$;

COMMENT ON PROCEDURE amber.propose_link IS
'Signs the terms of a new link or, with link_id, of its next version.';
GRANT EXECUTE ON PROCEDURE amber.propose_link TO amber_client;
