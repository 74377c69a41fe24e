-- What the stored subtree at this place should be, from the 64 hashes below it.
CREATE OR REPLACE FUNCTION subtree_root(p_tenant text, p_height integer, p_start bigint) RETURNS bytea
LANGUAGE sql STABLE AS $$
    SELECT merkle_node(
        range_root(p_tenant, p_start, p_start + (1::bigint << (p_height - 1))),
        range_root(p_tenant, p_start + (1::bigint << (p_height - 1)), p_start + (1::bigint << p_height)))
$$;
