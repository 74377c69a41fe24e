CREATE OR REPLACE FUNCTION handle_policy(p_req request) RETURNS reply
LANGUAGE sql STABLE AS $$
    SELECT '{}'::jsonb, jsonb_build_object('settings', jsonb_agg(
        jsonb_build_object('name', name, 'value', policy_value(p_req.policy, name), 'summary', summary) ORDER BY name))
    FROM setting
$$;
