CREATE OR REPLACE PROCEDURE amber.require_autocommit()
LANGUAGE plpgsql AS $$
BEGIN
    -- A COMMIT fails in an exception block either way, but says something else when the caller holds a transaction.
    COMMIT;
EXCEPTION WHEN invalid_transaction_termination THEN
    IF SQLERRM = 'invalid transaction termination' THEN
        PERFORM amber.result(':needs_autocommit');
    END IF;
END
$$;

COMMENT ON PROCEDURE amber.require_autocommit IS 'Fails, with advice, where a procedure would not be able to commit.';
GRANT EXECUTE ON PROCEDURE amber.require_autocommit TO amber_client;
