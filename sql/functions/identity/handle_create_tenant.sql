CREATE OR REPLACE FUNCTION handle_create_tenant(p_req request) RETURNS reply
LANGUAGE plpgsql AS $$
BEGIN
    IF p_req.tenant <> '_brain' THEN
        PERFORM refuse('invalid_argument', 'a tenant is announced in the ledger of _brain');
    END IF;
    INSERT INTO roster (tenant, name, entry) VALUES ('_brain', p_req.args ->> 'name', p_req.entry)
    ON CONFLICT DO NOTHING;
    IF NOT FOUND THEN
        PERFORM refuse('tenant_exists', p_req.args ->> 'name');
    END IF;
    RETURN ROW('{}', NULL)::reply;
END
$$;
