CREATE OR REPLACE FUNCTION is_announced(p_tenant text) RETURNS boolean
LANGUAGE sql STABLE AS $$
    SELECT EXISTS (SELECT FROM roster WHERE tenant = '_brain' AND name = p_tenant)
$$;
