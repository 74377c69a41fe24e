-- Login roles whose row in binding this tenant's certificates do not bear out. A role may since have been bound in
-- another tenant, so a row that points elsewhere is that tenant's to judge.
CREATE OR REPLACE FUNCTION misbound_logins(p_tenant text) RETURNS SETOF text
LANGUAGE sql STABLE AS $$
    SELECT login FROM (
        SELECT login, identity FROM binding WHERE tenant = p_tenant
        EXCEPT SELECT (state).login, (state).name FROM identity_history(p_tenant)) uncertified
    UNION
    SELECT login FROM identity i
    WHERE tenant = p_tenant AND login IS NOT NULL AND NOT EXISTS (SELECT FROM binding b WHERE b.login = i.login)
$$;
