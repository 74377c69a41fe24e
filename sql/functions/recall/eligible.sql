-- What the caller may read and asked for. The planner inlines this; given ROW(p_scope.*), it also takes the scope apart
-- once instead of at every row.
CREATE OR REPLACE FUNCTION eligible(p_scope scope, p_filter filter) RETURNS SETOF standing
LANGUAGE sql STABLE AS $$
    SELECT * FROM readable(p_scope) s WHERE p_filter IS NULL OR passes(p_filter, s.metadata, s.tags, s.at)
$$;
