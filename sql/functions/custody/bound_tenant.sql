CREATE OR REPLACE FUNCTION amber.bound_tenant() RETURNS text
LANGUAGE sql STABLE SECURITY DEFINER AS $$
    SELECT coalesce((SELECT tenant FROM binding WHERE login = caller_login()), '_brain')
$$;

COMMENT ON FUNCTION amber.bound_tenant IS 'The tenant that this login role is bound in.';
GRANT EXECUTE ON FUNCTION amber.bound_tenant TO amber_client;
