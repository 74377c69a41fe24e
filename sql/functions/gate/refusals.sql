CREATE OR REPLACE FUNCTION amber.refusals() RETURNS TABLE (code text, sqlstate text, message text, hint text)
LANGUAGE sql STABLE SECURITY DEFINER AS $$
    SELECT code, sqlstate, message, hint FROM refusal ORDER BY code
$$;

COMMENT ON FUNCTION amber.refusals IS 'Every refusal, as all interfaces word it.';
GRANT EXECUTE ON FUNCTION amber.refusals TO amber_client;
