CREATE OR REPLACE FUNCTION amber.submit_as_role(
    tenant text, operation text, arguments jsonb, embedding real[] DEFAULT null, OUT ticket text, OUT accepted boolean
)
LANGUAGE plpgsql SECURITY DEFINER AS $$
DECLARE
    v_identity identity;
BEGIN
    v_identity := find_identity(tenant, (
        SELECT b.identity FROM binding b WHERE b.login = caller_login() AND b.tenant = submit_as_role.tenant));
    IF v_identity.login IS DISTINCT FROM caller_login() THEN
        ticket := count_stranger('role_not_bound');
        accepted := false;
    ELSIF jsonb_typeof(arguments) IS DISTINCT FROM 'object' THEN
        PERFORM raise_refusal('{"code": "bad_json", "detail": "the arguments must be an object"}');
    ELSE
        SELECT s.ticket, s.accepted INTO ticket, accepted
        FROM submit_held(tenant, v_identity.name, operation, arguments, embedding) s;
    END IF;
END
$$;

COMMENT ON FUNCTION amber.submit_as_role IS
'amber.submit for a bound login role: the database builds and signs the envelope. The tenant is amber.bound_tenant().';
GRANT EXECUTE ON FUNCTION amber.submit_as_role TO amber_client;
