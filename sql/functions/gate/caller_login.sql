-- The role that logged in. SET ROLE does not change it.
CREATE OR REPLACE FUNCTION caller_login() RETURNS text
LANGUAGE sql STABLE AS $$
    SELECT session_user::text COLLATE "default"
$$;
