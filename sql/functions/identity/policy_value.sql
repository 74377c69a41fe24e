-- A setting of the policy, or its default.
CREATE OR REPLACE FUNCTION policy_value(p_policy jsonb, p_name text) RETURNS jsonb
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN coalesce(p_policy -> p_name, (SELECT schema -> 'default' FROM setting WHERE name = p_name));
END
$$;
