CREATE OR REPLACE FUNCTION amber.turned_away(tenant text DEFAULT '_brain')
RETURNS TABLE (minute timestamptz, login text, code text, requests bigint)
LANGUAGE sql STABLE SECURITY DEFINER AS $$
    SELECT s.minute, s.login, s.code, s.requests FROM stranger s WHERE s.tenant = $1 ORDER BY s.minute, s.login, s.code
$$;

COMMENT ON FUNCTION amber.turned_away IS 'Requests that did not authenticate, which the reserved tenant counts.';
GRANT EXECUTE ON FUNCTION amber.turned_away TO amber_auditor;
