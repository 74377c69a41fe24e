-- The latest eligible memories, up to a limit.
CREATE OR REPLACE FUNCTION some_eligible(p_scope scope, p_filter filter, p_limit integer) RETURNS uuid[]
LANGUAGE plpgsql STABLE SET enable_sort = off AS $$
BEGIN
    RETURN ARRAY(SELECT id FROM eligible(ROW(p_scope.*), p_filter) ORDER BY space DESC, ord DESC LIMIT p_limit);
END
$$;
