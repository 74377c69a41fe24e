-- The master is in no tenant's table: its key is the brain's, and it has no epochs.
CREATE OR REPLACE FUNCTION find_identity(p_tenant text, p_name text) RETURNS identity
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_identity identity;
BEGIN
    IF p_name = 'master' THEN
        v_identity := jsonb_populate_record(v_identity, '{
            "name": "master", "epoch": 0, "revoked": false, "operations": ["master", "save", "audit"],
            "spaces": ["*"], "clearance": 12, "class": "restricted", "origin": "operator"}');
        v_identity.tenant := p_tenant;
        SELECT master_key INTO v_identity.public_key FROM brain;
    ELSE
        SELECT * INTO v_identity FROM identity WHERE tenant = p_tenant AND name = p_name;
    END IF;
    RETURN v_identity;
END
$$;
