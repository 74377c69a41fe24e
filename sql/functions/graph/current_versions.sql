-- These memories as events: a superseded one stands for its current version, and one out of scope for nothing.
CREATE OR REPLACE FUNCTION current_versions(p_scope scope, p_ids uuid[]) RETURNS uuid[]
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN distinct_in_order(ARRAY(
        SELECT coalesce(CASE WHEN s.successor IS NOT NULL THEN current_version(p_scope, s.successor) END, s.id)
        FROM unnest(p_ids) i, eligible_memory(p_scope, NULL, i) s));
END
$$;
