-- Each memory by id, followed by its repeats, vectors and transitions. Without content, a digest computed from what is
-- stored stands in for each thing that a user wrote.
CREATE OR REPLACE FUNCTION memory_lines(p_tenant text, p_content boolean) RETURNS SETOF text
LANGUAGE sql STABLE AS $$
    SELECT line FROM (
        (SELECT id, 1 AS kind, null::uuid AS entry, 0 AS n, bundle_line(
            'memory', id::text, m.entry::text, m.item::text, hex(m.digest), bundle_text(s.space), bundle_text(s.writer),
            s.origin::text, s.class::text, bundle_time(s.saved_at), array_to_string(s.derived_from, ' ', '?'),
            s.embedding::text, s.label::text, (
                SELECT string_agg(concat_ws(' ', l.n, l.entry, l.label, hex(l.hash)), ',' ORDER BY l.n)
                FROM label_event l WHERE l.tenant = p_tenant AND l.memory = id),
            s.successor::text, s.weight::text,
            CASE WHEN p_content
                THEN bundle_line(
                    bundle_time(s.at), bundle_text(json_build_array(s.thread, s.speaker, s.tags, s.metadata)::text),
                    hex(m.salt), bundle_text(m.details::text), bundle_text(m.text))
                ELSE hex(digest_of('attachment', content_attachment(m.salt, m.details, m.text))) END) AS line
        FROM (SELECT * FROM memory WHERE tenant = p_tenant) m
        FULL JOIN (SELECT * FROM standing WHERE tenant = p_tenant) s USING (id))
        UNION ALL
        SELECT o.memory, 2, o.entry, o.item, bundle_line(
            'occurrence', o.memory::text, o.entry::text, o.item::text,
            CASE WHEN p_content THEN bundle_line(hex(o.salt), bundle_text(o.details::text))
                ELSE hex(digest_of('attachment', content_attachment(o.salt, o.details, (
                    SELECT text FROM memory WHERE tenant = p_tenant AND id = o.memory)))) END)
        FROM occurrence o WHERE o.tenant = p_tenant
        UNION ALL
        SELECT p.memory, 3, p.entry, 0, bundle_line(
            'vectors', p.memory::text, p.entry::text, bundle_text(p.model), bundle_text(p.space), p.numbering,
            hex(CASE WHEN p_content THEN p.numbers
                ELSE digest_of('vectors', (
                    SELECT salt FROM memory WHERE tenant = p_tenant AND id = p.memory) || p.numbers) END))
        FROM (
            SELECT memory, entry, model, space, concat_ws(' ', count(*), min(n), max(n)) AS numbering,
                string_agg(substr(halfvec_send(vector), 5), '' ORDER BY n) AS numbers
            FROM passage WHERE tenant = p_tenant GROUP BY memory, entry, model, space) p
        UNION ALL
        SELECT memory, 4, null, n, bundle_line(
            'transition', memory::text, n::text, entry::text, old::text, new::text, hex(hash), hex(signature))
        FROM transition WHERE tenant = p_tenant
    ) lines
    ORDER BY id, kind, entry, n
$$;
