-- Answers only in the reserved tenant, which alone has a roster.
CREATE OR REPLACE FUNCTION handle_tenants(p_req request) RETURNS reply
LANGUAGE sql STABLE AS $$
    SELECT '{}'::jsonb, jsonb_build_object('tenants', coalesce(jsonb_agg(name ORDER BY name), '[]'))
    FROM roster WHERE tenant = p_req.tenant
$$;
