CREATE OR REPLACE FUNCTION handle_describe_cards(p_req request) RETURNS reply
LANGUAGE sql STABLE AS $$
    SELECT '{}'::jsonb, jsonb_build_object(
        'may_publish', may(p_req.caller, 'publish'),
        'format', card_format(),
        'quotas', (
            SELECT jsonb_object_agg(quota, jsonb_build_object('limit', most, 'used', used)) FROM card_quotas(p_req)))
$$;
