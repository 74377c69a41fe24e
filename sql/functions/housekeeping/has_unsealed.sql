CREATE OR REPLACE FUNCTION amber.has_unsealed(tenant text) RETURNS boolean
LANGUAGE sql STABLE SECURITY DEFINER AS $$
    SELECT max(u.position) IS NOT NULL FROM unsealed u WHERE u.tenant = $1
$$;

COMMENT ON FUNCTION amber.has_unsealed IS 'Housekeeper: whether any entry waits for the log.';
GRANT EXECUTE ON FUNCTION amber.has_unsealed TO amber_housekeeper;
