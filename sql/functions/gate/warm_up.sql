CREATE OR REPLACE FUNCTION amber.warm_up() RETURNS void
LANGUAGE plpgsql STABLE SECURITY DEFINER AS $$
BEGIN
    PERFORM ed25519_verify(decode(repeat('00', 64), 'hex'), '', decode(repeat('00', 32), 'hex'));
END
$$;

COMMENT ON FUNCTION amber.warm_up IS 'Loads the signature library now, so that this connection''s first request need not.';
GRANT EXECUTE ON FUNCTION amber.warm_up TO amber_client;
