CREATE OR REPLACE FUNCTION handle_log_state(p_req request) RETURNS reply
LANGUAGE sql STABLE AS $$
    SELECT '{}'::jsonb, to_jsonb(status)
        || jsonb_build_object('checkpoint', (SELECT note FROM checkpoint WHERE tenant = p_req.tenant))
    FROM amber.tenant_log_status(p_req.tenant) status
$$;
