CREATE OR REPLACE FUNCTION unbind_login(p_login text) RETURNS void
LANGUAGE sql AS $$
    DELETE FROM binding WHERE login = p_login
$$;
