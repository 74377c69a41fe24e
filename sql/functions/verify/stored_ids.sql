-- Every memory that the core tables speak of, and whether it is in one that a bundle carries.
CREATE OR REPLACE FUNCTION stored_ids(p_tenant text) RETURNS TABLE (id uuid, is_exported boolean)
LANGUAGE sql STABLE AS $$
    SELECT id, true FROM memory WHERE tenant = p_tenant
    UNION ALL SELECT id, true FROM standing WHERE tenant = p_tenant
    UNION ALL SELECT memory, true FROM occurrence WHERE tenant = p_tenant
    UNION ALL SELECT memory, true FROM passage WHERE tenant = p_tenant
    UNION ALL SELECT memory, true FROM transition WHERE tenant = p_tenant
    UNION ALL SELECT memory, false FROM label_event WHERE tenant = p_tenant
    UNION ALL SELECT memory, false FROM unembedded WHERE tenant = p_tenant
    UNION ALL SELECT old, false FROM supersession WHERE tenant = p_tenant
$$;
