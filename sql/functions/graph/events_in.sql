CREATE OR REPLACE FUNCTION events_in(p_scope scope, p_ids uuid[])
RETURNS TABLE (memory uuid, at timestamptz, ord bigint, entities text[], tags text[])
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN QUERY
    SELECT s.id, s.at, s.ord, s.entities, s.tags
    FROM unnest(p_ids) i, event_by_id(ROW(p_scope.*), i) s;
END
$$;
