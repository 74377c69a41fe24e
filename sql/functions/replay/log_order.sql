-- The entries at the places [start, stop), in no order. Those not yet sealed have no leaf hash.
CREATE OR REPLACE FUNCTION log_order(p_tenant text, p_start bigint, p_stop bigint)
RETURNS TABLE (place bigint, id uuid, hash bytea)
LANGUAGE sql STABLE AS $$
    SELECT index, entry, hash FROM leaf WHERE tenant = p_tenant AND index >= p_start AND index < p_stop
    UNION ALL
    SELECT place, id, null FROM unsealed_order(p_tenant) WHERE place >= p_start AND place < p_stop
$$;
