-- A tenant is listed if either table knows it, so that damage to one hides nothing.
CREATE OR REPLACE FUNCTION stored_tenants() RETURNS SETOF text
LANGUAGE sql STABLE AS $$
    SELECT tenant FROM tenant UNION SELECT tenant FROM checkpoint
$$;
