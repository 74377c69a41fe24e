CREATE OR REPLACE FUNCTION rebuild_directory(p_tenant text) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    v_login text;
BEGIN
    DELETE FROM roster WHERE tenant = p_tenant;
    INSERT INTO roster (tenant, name, entry)
    SELECT p_tenant, body ->> 'name', id FROM mandates(p_tenant) WHERE operation = 'create_tenant';

    DELETE FROM notary WHERE tenant = p_tenant;
    INSERT INTO notary (tenant, epoch, certificate_entry)
    SELECT p_tenant, (state).epoch, (state).certificate_entry FROM identity_history(p_tenant)
    WHERE (state).name = 'notary';

    FOR v_login IN SELECT * FROM misbound_logins(p_tenant) LOOP
        PERFORM unbind_login(v_login);
        PERFORM bind_login(login, tenant, name) FROM identity WHERE tenant = p_tenant AND login = v_login;
    END LOOP;
END
$$;
