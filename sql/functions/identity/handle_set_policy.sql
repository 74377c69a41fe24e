CREATE OR REPLACE FUNCTION handle_set_policy(p_req request) RETURNS reply
LANGUAGE plpgsql AS $$
DECLARE
    v_policy constant jsonb := p_req.policy || checked_fields(
        p_req.args -> 'settings', (SELECT jsonb_object_agg(name, schema) FROM setting), '{}', '');
BEGIN
    PERFORM exclude_requests(p_req.tenant, 'notary');
    UPDATE tenant SET policy = v_policy, policy_entry = p_req.entry WHERE tenant = p_req.tenant;
    IF v_policy #> '{model,id}' IS DISTINCT FROM p_req.policy #> '{model,id}' THEN
        PERFORM retire_vectors(p_req.tenant);
    END IF;
    IF consensus_is_on(v_policy) <> consensus_is_on(p_req.policy) THEN
        PERFORM switch_consensus(p_req.tenant, consensus_is_on(v_policy));
    END IF;
    RETURN ROW('{}', NULL)::reply;
END
$$;
