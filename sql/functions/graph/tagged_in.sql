-- The newest events under each tag. The tenant is compared as an expression so that only the tags' index can serve.
CREATE OR REPLACE FUNCTION tagged_in(p_scope scope, p_tags text[], p_most integer, p_deadline timestamptz)
RETURNS TABLE (tag text, n bigint, memory uuid)
LANGUAGE plpgsql AS $$
BEGIN
    FOREACH tag IN ARRAY p_tags LOOP
        PERFORM in_time(p_deadline);
        RETURN QUERY
        SELECT tag, row_number() OVER (), newest.id FROM (
            SELECT s.id FROM standing s
            WHERE s.tags @> ARRAY[tag] AND s.tenant || '' = p_scope.tenant AND s.space || '' = ANY (p_scope.spaces)
            ORDER BY s.ord DESC OFFSET 0
        ) newest, event_by_id(ROW(p_scope.*), newest.id)
        LIMIT p_most;
    END LOOP;
END
$$;
