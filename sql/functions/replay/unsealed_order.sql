-- The places that the waiting entries would take if they were sealed now.
CREATE OR REPLACE FUNCTION unsealed_order(p_tenant text) RETURNS TABLE (place bigint, id uuid)
LANGUAGE sql STABLE AS $$
    SELECT (SELECT log_size(p_tenant)) + row_number() OVER (ORDER BY position, entry) - 1, entry
    FROM unsealed WHERE tenant = p_tenant
$$;
