CREATE OR REPLACE FUNCTION lock_key(p_tenant text, p_name text) RETURNS bigint
LANGUAGE sql IMMUTABLE AS $$
    SELECT hashtextextended(p_tenant || '/' || p_name, 0)
$$;
