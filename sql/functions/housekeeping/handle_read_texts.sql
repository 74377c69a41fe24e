-- The housekeeper reads through the gate like anyone else, so its login alone discloses nothing. An answer stops after
-- 100,000 bytes of text; "rest" names what did not fit.
CREATE OR REPLACE FUNCTION handle_read_texts(p_req request) RETURNS reply
LANGUAGE sql STABLE AS $$
    WITH found AS (
        SELECT m.id, m.salt, m.details, m.text, m.embedding, m.writer,
            sum(octet_length(m.text)) OVER (ORDER BY w.n) - octet_length(m.text) < 100000 AS fits
        FROM unnest(coalesce(texts(p_req.args -> 'memories')::uuid[], embedding_backlog(p_req.tenant, 128)))
            WITH ORDINALITY w (id, n), LATERAL (
                SELECT m.*, s.embedding, s.writer FROM memory m JOIN standing s USING (tenant, id)
                WHERE m.tenant = p_req.tenant AND m.id = w.id AND is_intact(m) OFFSET 0) m
    )

    SELECT
        jsonb_build_object('read', coalesce(jsonb_agg(f.id) FILTER (WHERE f.fits), '[]')),
        jsonb_build_object(
            'model', p_req.policy -> 'model',
            'rest', coalesce(jsonb_agg(f.id) FILTER (WHERE NOT f.fits), '[]'),
            'memories', coalesce(jsonb_agg(jsonb_build_object(
                'id', f.id, 'salt', hex(f.salt), 'summary', f.details ->> 'summary', 'text', f.text, 'writer', f.writer,
                'vectors', (
                    SELECT jsonb_agg(p.vector::real[] ORDER BY p.n) FROM passage p
                    WHERE p.tenant = p_req.tenant AND p.memory = f.id AND p.entry = f.embedding)
            )) FILTER (WHERE f.fits), '[]'))
    FROM found f
$$;
