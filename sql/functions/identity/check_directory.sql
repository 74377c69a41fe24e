-- The tables that say where to find a tenant, a notary's certificate, a bound role's identity and a held key.
CREATE OR REPLACE FUNCTION check_directory(p_tenant text) RETURNS TABLE (subject text, detail text)
LANGUAGE sql STABLE AS $$
    SELECT projection, 'its rows differ from the ledger' FROM (
        SELECT 'roster', name, entry FROM roster WHERE tenant = p_tenant
        UNION ALL SELECT 'roster', body ->> 'name', id FROM mandates(p_tenant) WHERE operation = 'create_tenant'
        UNION ALL SELECT 'notary', epoch::text, certificate_entry FROM notary WHERE tenant = p_tenant
        UNION ALL SELECT 'notary', (state).epoch::text, (state).certificate_entry FROM identity_history(p_tenant)
        WHERE (state).name = 'notary'
    ) both_sides (projection, name, entry)
    GROUP BY projection, name, entry HAVING count(*) <> 2
    UNION ALL
    SELECT login, 'this login role is not bound as the master certified' FROM misbound_logins(p_tenant) login
    UNION ALL
    SELECT i.name, 'the key held for it is gone or is not the certified one, which only amber rotate can mend'
    FROM identity i LEFT JOIN held_key k ON k.tenant = p_tenant AND k.identity = i.name
    WHERE i.tenant = p_tenant AND (i.name = 'notary' OR i.login IS NOT NULL)
        AND NOT ed25519_verify(
            CASE length(k.secret_key) WHEN 64 THEN sodium_sign('', k.secret_key) END, '', i.public_key)
$$;
