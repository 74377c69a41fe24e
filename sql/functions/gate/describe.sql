CREATE OR REPLACE FUNCTION amber.describe(tenant text) RETURNS jsonb
LANGUAGE sql STABLE SECURITY DEFINER AS $$
    SELECT jsonb_build_object(
        'brain', (SELECT id FROM brain), 'model', (SELECT t.policy -> 'model' FROM tenant t WHERE t.tenant = $1))
$$;

COMMENT ON FUNCTION amber.describe IS 'What a client needs before it signs: the brain''s id and the tenant''s model.';
GRANT EXECUTE ON FUNCTION amber.describe TO amber_client;
