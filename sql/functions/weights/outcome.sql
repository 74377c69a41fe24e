CREATE OR REPLACE PROCEDURE amber.outcome(
    receipt uuid, memory uuid, value integer, INOUT result jsonb DEFAULT null, INOUT ticket text DEFAULT null
)
LANGUAGE plpgsql AS $$
BEGIN
    CALL amber.perform(
        'outcome', jsonb_build_object('receipt', receipt, 'memory', memory, 'value', value), NULL, result, ticket);
END
$$;

COMMENT ON PROCEDURE amber.outcome IS 'Says that a memory helped (+1) or misled (-1), citing the id of its receipt.';
GRANT EXECUTE ON PROCEDURE amber.outcome TO amber_client;
