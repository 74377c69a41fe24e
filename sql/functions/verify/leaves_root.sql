-- The root over the first p_size leaves, from the leaves alone. Complete runs of 1,024 are subtrees of any longer tree.
CREATE OR REPLACE FUNCTION leaves_root(p_tenant text, p_size bigint) RETURNS bytea
LANGUAGE sql STABLE AS $$
    SELECT merkle_root(ARRAY(
        SELECT merkle_root(array_agg(hash ORDER BY index)) FROM leaf WHERE tenant = p_tenant AND index < p_size
        GROUP BY index >> 10 ORDER BY index >> 10))
$$;
