CREATE OR REPLACE FUNCTION amber.operations() RETURNS TABLE (
    name text, capability text, writes boolean, summary text, required text[], fields jsonb
)
LANGUAGE sql STABLE SECURITY DEFINER AS $$
    SELECT name, capability, writes, summary, required, fields FROM operation ORDER BY name
$$;

COMMENT ON FUNCTION amber.operations IS 'Every operation, with the right that it needs and its fields in JSON Schema.';
GRANT EXECUTE ON FUNCTION amber.operations TO amber_client;
