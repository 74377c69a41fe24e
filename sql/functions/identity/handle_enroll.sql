CREATE OR REPLACE FUNCTION handle_enroll(p_req request) RETURNS reply
LANGUAGE plpgsql AS $$
DECLARE
    v_name constant text := p_req.args ->> 'identity';
    v_epoch constant integer := coalesce((find_identity(p_req.tenant, v_name)).epoch, 0) + 1;
BEGIN
    IF v_name = 'master' OR (v_name IN ('notary', 'housekeeper') AND p_req.args ?| '{login,expires}') THEN
        PERFORM refuse('reserved_name', v_name);
    ELSIF (p_req.args ->> 'epoch')::integer <> v_epoch THEN
        PERFORM refuse('already_enrolled', v_name, jsonb_build_object('next_epoch', v_epoch));
    END IF;
    PERFORM exclude_requests(p_req.tenant, v_name);
    PERFORM certify(p_req, v_name, v_epoch);
    IF p_req.args ? 'grant' THEN
        PERFORM apply_grant(p_req, v_name);
    END IF;
    PERFORM check_custody(p_req.tenant, v_name);
    RETURN ROW('{}', describe_identity(find_identity(p_req.tenant, v_name)))::reply;
END
$$;
