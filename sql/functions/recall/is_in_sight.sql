-- Whether the reader can see this version of a memory, or a later one.
CREATE OR REPLACE FUNCTION is_in_sight(p_scope scope, p_id uuid) RETURNS boolean
LANGUAGE plpgsql STABLE SET enable_nestloop = on AS $$
BEGIN
    RETURN EXISTS (SELECT FROM eligible_memory(p_scope, NULL, p_id)) OR current_version(p_scope, p_id) IS NOT NULL;
END
$$;
