-- Whether the outside text that an entry marked counts against this writer. What a tool gave out counts for everyone.
-- A partner's text counts only for those who read it or could, since the origin of a save would confirm a guess at it.
CREATE OR REPLACE FUNCTION is_evidence_for(p_tenant text, p_entry uuid, p_writer identity) RETURNS boolean
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN (
        SELECT e.operation = 'check_tool_output' OR e.identity = p_writer.name OR EXISTS (
            SELECT FROM link l
            WHERE l.tenant = p_tenant AND l.id = (e.body::jsonb ->> 'link')::uuid
                AND linked_spaces(l, p_writer) IS NOT NULL
                AND (l.terms ->> 'ceiling')::classification <= p_writer.class)
        FROM entry e WHERE e.tenant = p_tenant AND e.id = p_entry);
END
$$;
