-- The first entry of a ledger: it certifies the notary, which then signs this very verdict.
CREATE OR REPLACE FUNCTION handle_open_tenant(p_req request) RETURNS reply
LANGUAGE plpgsql AS $$
BEGIN
    IF p_req.secret IS NOT NULL THEN
        PERFORM refuse('tenant_exists', p_req.tenant);
    ELSIF p_req.tenant <> '_brain' AND NOT is_announced(p_req.tenant) THEN
        PERFORM turn_away('unknown_tenant');
    END IF;
    INSERT INTO tenant (tenant, secret) VALUES (p_req.tenant, gen_random_bytes(32));
    PERFORM certify(p_req, 'notary', 1);
    RETURN ROW('{}', NULL)::reply;
END
$$;
