CREATE OR REPLACE FUNCTION rebuild_tree(p_tenant text) RETURNS void
LANGUAGE sql AS $$
    DELETE FROM subtree WHERE tenant = p_tenant;
    SELECT store_subtrees(p_tenant, 0, log_size(p_tenant));
$$;
