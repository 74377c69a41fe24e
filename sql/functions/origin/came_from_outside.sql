-- Whether half of a text, or nine words of one clause, came out of a tool, from a partner, or from an external memory
-- that is in this space or was shown to the writer. Stock phrases alone fall short of both. A memory that the writer
-- cannot read is no evidence, since the answer would tell of it.
CREATE OR REPLACE FUNCTION came_from_outside(p_req request, p_draft draft) RETURNS boolean
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_tenant constant text := p_req.tenant;
    v_writer constant identity := p_req.caller;
BEGIN
    RETURN (
        WITH clause AS (
            SELECT m.clause_words AS words, range_agg(m.span) FILTER (WHERE (
                SELECT true FROM (
                    (SELECT * FROM outside_mark
                        WHERE tenant = v_tenant AND mark = m.mark AND space = ''
                            AND is_evidence_for(v_tenant, source, v_writer) LIMIT 1)
                    UNION ALL
                    (SELECT * FROM outside_mark
                        WHERE tenant = v_tenant AND mark = m.mark AND space = p_draft.space LIMIT 16)
                    UNION ALL
                    (SELECT * FROM outside_mark WHERE tenant = v_tenant AND mark = m.mark AND space > '' LIMIT 32)) o
                WHERE o.space = '' OR (
                    SELECT CASE WHEN s.space = p_draft.space AND may_read(v_writer, s) THEN true ELSE (
                        SELECT true FROM wording w JOIN shown h USING (tenant, copy, memory)
                        WHERE w.tenant = v_tenant AND w.memory = s.id AND h.identity = v_writer.name LIMIT 1) END
                    FROM standing s WHERE s.tenant = v_tenant AND s.id = o.source)
                LIMIT 1)) AS spans
            FROM marks_of(p_req.secret, p_draft.text, 1) m GROUP BY m.clause, m.clause_words
        )

        SELECT coalesce(max(known) >= 9 OR 2 * sum(known) >= sum(words), false)
        FROM clause, LATERAL (SELECT sum(upper(r) - lower(r)) AS known FROM unnest(spans) r) counted);
END
$$;
