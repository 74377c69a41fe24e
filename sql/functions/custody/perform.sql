CREATE OR REPLACE PROCEDURE amber.perform(
    operation text, arguments jsonb DEFAULT '{}', embedding real[] DEFAULT null,
    INOUT result jsonb DEFAULT null, INOUT ticket text DEFAULT null
)
LANGUAGE plpgsql AS $$
DECLARE
    v_tenant constant text := amber.bound_tenant();
BEGIN
    CALL amber.require_autocommit();
    ticket := (amber.submit_as_role(v_tenant, operation, arguments, embedding)).ticket;
    COMMIT;
    result := amber.result(ticket);
END
$$;

COMMENT ON PROCEDURE amber.perform IS 'Any operation of amber.operations(), as a bound login role.';
GRANT EXECUTE ON PROCEDURE amber.perform TO amber_client;
