CREATE OR REPLACE FUNCTION handle_grant(p_req request) RETURNS reply
LANGUAGE plpgsql AS $$
DECLARE
    v_name constant text := p_req.args ->> 'identity';
BEGIN
    PERFORM exclude_requests(p_req.tenant, v_name);
    PERFORM apply_grant(p_req, v_name);
    PERFORM check_custody(p_req.tenant, v_name);
    RETURN ROW('{}', describe_identity(find_identity(p_req.tenant, v_name)))::reply;
END
$$;
