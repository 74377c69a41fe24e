-- The newest events under each tag. The tag's index finds them; OFFSET stops a scan of the space from standing in.
CREATE OR REPLACE FUNCTION tagged_in(p_scope scope, p_tags text[], p_most integer, p_deadline timestamptz)
RETURNS TABLE (tag text, n bigint, memory uuid)
LANGUAGE plpgsql AS $$
BEGIN
    FOREACH tag IN ARRAY p_tags LOOP
        PERFORM in_time(p_deadline);
        RETURN QUERY
        SELECT tag, row_number() OVER (), newest.id FROM (
            SELECT w.id
            FROM (SELECT s.id FROM standing s WHERE s.tags @> ARRAY[tag] AND s.tenant || '' = p_scope.tenant ORDER BY s.ord DESC OFFSET 0) t,
                event_by_id(ROW(p_scope.*), t.id) w
            LIMIT p_most) newest;
    END LOOP;
END
$$;
