CREATE OR REPLACE FUNCTION log_size(p_tenant text) RETURNS bigint
LANGUAGE sql STABLE AS $$
    SELECT coalesce(max(index) + 1, 0) FROM leaf WHERE tenant = p_tenant
$$;
