CREATE OR REPLACE FUNCTION rebuild_links(p_tenant text) RETURNS void
LANGUAGE sql AS $$
    DELETE FROM link WHERE tenant = p_tenant;
    INSERT INTO link SELECT * FROM expected_links(p_tenant);
$$;
