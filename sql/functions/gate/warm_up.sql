CREATE OR REPLACE FUNCTION amber.warm_up() RETURNS void
LANGUAGE plpgsql STABLE SECURITY DEFINER AS $$
BEGIN
    PERFORM ed25519_verify(decode(repeat('00', 64), 'hex'), '', decode(repeat('00', 32), 'hex'));
END
$$;

COMMENT ON FUNCTION amber.warm_up IS 'Loads the signature library now, ahead of a connection''s first request.';
GRANT EXECUTE ON FUNCTION amber.warm_up TO amber_client;
