-- Proposing is the proposer's consent. A new version closes the link until the other owner has signed it too.
CREATE OR REPLACE FUNCTION handle_propose_link(p_req request) RETURNS reply
LANGUAGE plpgsql AS $$
DECLARE
    v_link constant link := link_to_change(p_req);
    v_aliases constant jsonb := coalesce(p_req.args -> 'aliases', '{}');
BEGIN
    IF p_req.args ->> 'partner' = p_req.tenant OR p_req.args ->> 'partner' <> v_link.partner THEN
        PERFORM refuse('org_not_party', p_req.args ->> 'partner');
    ELSIF (p_req.args ->> 'expires')::timestamptz <= p_req.at THEN
        PERFORM refuse('invalid_argument', 'expires is in the past');
    END IF;
    PERFORM check_link_aliases(v_aliases);
    RETURN sign_link(p_req, v_link, p_req.args || jsonb_build_object(
        'direction', CASE p_req.args ->> 'direction' WHEN 'inbound' THEN 'outbound' WHEN 'outbound' THEN 'inbound'
            ELSE 'both' END,
        'spaces', p_req.args -> 'partner_spaces',
        'partner_spaces', p_req.args -> 'spaces',
        'aliases', (SELECT jsonb_object_agg(value, key) FROM jsonb_each_text(v_aliases))));
END
$$;
