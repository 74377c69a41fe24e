-- The latest eligible memories, up to a limit; if asked, only those that are current.
CREATE OR REPLACE FUNCTION some_eligible(
    p_scope scope, p_filter filter, p_limit integer, p_current boolean DEFAULT false
) RETURNS uuid[] LANGUAGE plpgsql STABLE SET enable_sort = off AS $$
BEGIN
    RETURN ARRAY(
        SELECT id FROM eligible(ROW(p_scope.*), p_filter)
        WHERE NOT p_current OR successor IS NULL OR NOT is_in_sight(p_scope, successor)
        ORDER BY space DESC, ord DESC LIMIT p_limit);
END
$$;
