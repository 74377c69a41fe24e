CREATE OR REPLACE FUNCTION describe_identity(p_identity identity) RETURNS jsonb
LANGUAGE sql STABLE AS $$
    SELECT to_jsonb(p_identity) - 'class'
        || jsonb_build_object('public_key', hex(p_identity.public_key), 'classification', p_identity.class)
$$;
