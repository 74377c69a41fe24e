CREATE OR REPLACE PROCEDURE amber.request(
    tenant text, envelope text, signature bytea, body text,
    attachments bytea[] DEFAULT '{}', vectors real[] DEFAULT '{}',
    INOUT result jsonb DEFAULT null
)
LANGUAGE plpgsql AS $$
DECLARE
    v_ticket text;
BEGIN
    CALL amber.require_autocommit();
    v_ticket := (amber.submit(tenant, envelope, signature, body, attachments, vectors)).ticket;
    COMMIT;
    result := amber.redeem(split_part(v_ticket, ':', 1), v_ticket, forget => true);
END
$$;

COMMENT ON PROCEDURE amber.request IS 'Any operation, under the client''s own signature: submit, commit, result.';
GRANT EXECUTE ON PROCEDURE amber.request TO amber_client;
