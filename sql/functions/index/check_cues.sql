CREATE OR REPLACE FUNCTION check_cues(p_tenant text) RETURNS TABLE (subject text, detail text)
LANGUAGE sql STABLE AS $$
    SELECT * FROM (
        SELECT coalesce(s.id, c.memory)::text, CASE
            WHEN s.id IS NULL THEN 'the search index has it, and it is no memory of that space'
            WHEN c.memory IS NULL THEN 'the search index lacks it'
            WHEN NOT EXISTS (
                SELECT FROM expected_cue(p_tenant, s.id) e
                WHERE (e.terms, e.length, e.substance, e.speaker, e.class, e.asks, e.instructs, e.revises, e.days)
                    IS NOT DISTINCT FROM
                    (c.terms, c.length, c.substance, c.speaker, c.class, c.asks, c.instructs, c.revises, c.days)
            ) THEN 'its cues are not those of its text'
            WHEN c.keys IS NOT NULL AND (large.space IS NULL OR c.keys <> keys_of(ROW(c.*)::cue, s.at))
                THEN 'it is filed wrongly'
            WHEN c.keys IS NULL AND large.space IS NOT NULL AND NOT EXISTS (
                SELECT FROM unfiled WHERE tenant = p_tenant AND space = s.space AND memory = s.id OFFSET 0
            ) THEN 'it is neither filed nor waiting to be'
        END AS detail
        FROM (SELECT id, space, at FROM standing WHERE tenant = p_tenant) s
        FULL JOIN (SELECT * FROM cue WHERE tenant = p_tenant) c ON (c.space, c.memory) = (s.space, s.id)
        LEFT JOIN large_space large ON large.tenant = p_tenant AND large.space = s.space
        OFFSET 0) checked
    WHERE detail IS NOT NULL
$$;
