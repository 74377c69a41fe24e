-- The notary cannot be left without an epoch, since nothing could then be recorded: it is rotated instead.
CREATE OR REPLACE FUNCTION handle_revoke(p_req request) RETURNS reply
LANGUAGE plpgsql AS $$
DECLARE
    v_name constant text := p_req.args ->> 'identity';
BEGIN
    IF v_name IN ('master', 'notary') THEN
        PERFORM refuse('reserved_name', v_name);
    END IF;
    PERFORM exclude_requests(p_req.tenant, v_name);
    UPDATE identity SET revoked = true
    WHERE tenant = p_req.tenant AND name = v_name AND epoch = (p_req.args ->> 'epoch')::integer;
    IF NOT FOUND THEN
        PERFORM refuse('not_enrolled', v_name);
    END IF;
    RETURN ROW('{}', describe_identity(find_identity(p_req.tenant, v_name)))::reply;
END
$$;
