CREATE OR REPLACE FUNCTION log_origin(p_tenant text, p_generation integer) RETURNS text
LANGUAGE sql STABLE AS $$
    SELECT concat_ws('/', 'amber', id, p_tenant, p_generation) FROM brain
$$;
