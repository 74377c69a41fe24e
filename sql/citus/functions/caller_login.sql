CREATE OR REPLACE FUNCTION caller_login() RETURNS text
LANGUAGE sql STABLE AS $$
    SELECT coalesce(relayed('login'), session_user::text COLLATE "default")
$$;
