CREATE OR REPLACE FUNCTION sign_as(p_tenant text, p_identity text, p_domain text, p_text text) RETURNS bytea
LANGUAGE sql STABLE AS $$
    SELECT sodium_sign(prefixed(p_domain, utf8(p_text)), secret_key)
    FROM held_key WHERE tenant = p_tenant AND identity = p_identity
$$;
