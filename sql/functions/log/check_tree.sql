CREATE OR REPLACE FUNCTION check_tree(p_tenant text) RETURNS TABLE (subject text, detail text)
LANGUAGE sql STABLE AS $$
    SELECT format('the subtree of height %s from %s', height, start), 'it is not the root of what lies below it' FROM (
        SELECT height, start, hash FROM subtree WHERE tenant = p_tenant
        UNION ALL
        SELECT height, start, subtree_root(p_tenant, height, start) FROM completed_subtrees(0, log_size(p_tenant))
    ) both_sides
    GROUP BY height, start, hash HAVING count(*) <> 2 ORDER BY height, start
$$;
