CREATE OR REPLACE FUNCTION secret_fact(p_secret secret) RETURNS jsonb
LANGUAGE sql STABLE AS $$
    SELECT to_jsonb(p_secret) - '{tenant,identity}'::text[]
$$;
