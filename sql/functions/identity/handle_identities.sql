CREATE OR REPLACE FUNCTION handle_identities(p_req request) RETURNS reply
LANGUAGE sql STABLE AS $$
    SELECT '{}'::jsonb, jsonb_build_object(
        'identities', coalesce(jsonb_agg(describe_identity(i) ORDER BY i.name), '[]'))
    FROM identity i WHERE i.tenant = p_req.tenant AND i.name = coalesce(p_req.args ->> 'identity', i.name)
$$;
