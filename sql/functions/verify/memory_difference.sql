-- The first way in which what is stored for a memory differs from its replay, or null. The planner inlines this.
-- Row types are named in full because on Citus a bare name is a shard's view.
CREATE OR REPLACE FUNCTION memory_difference(p_r replayed, p_secret bytea, p_model_since bigint) RETURNS SETOF text
LANGUAGE sql STABLE AS $$
    SELECT CASE
        WHEN (m).id IS NULL THEN 'memory_missing'
        WHEN (due).id IS NULL OR ((m).entry, (m).item) <> (p_r.entry, p_r.item) OR coalesce(p_r.repeats, '{}') <> ARRAY(
            SELECT concat_ws(
                ' ', o.entry, o.item, hex(digest_of('attachment', content_attachment(o.salt, o.details, (m).text))))
            FROM occurrence o WHERE o.tenant = p_r.tenant AND o.memory = p_r.id ORDER BY o.entry, o.item
        ) THEN 'content_mismatch'
        WHEN NOT same_members(p_r.vectors, ARRAY(
            SELECT concat_ws(' ', p.entry, p.model, count(*), CASE
                WHEN min(p.n) = 1 AND max(p.n) = count(*) AND bool_and(p.space = p_r.space)
                THEN hex(vectors_digest((m).salt, array_agg(p.vector ORDER BY p.n))) END)
            FROM passage p WHERE p.tenant = p_r.tenant AND p.memory = p_r.id GROUP BY p.entry, p.model
        )) THEN 'vector_mismatch'
        WHEN (s).id IS NULL THEN 'standing_mismatch'
        WHEN (s).embedding IS DISTINCT FROM (due).embedding THEN 'vector_mismatch'
        WHEN (s).label <> p_r.label OR (labels <> p_r.labels AND
            ARRAY(SELECT ROW(l.n, l.entry, l.label, l.hash)::text FROM unnest(labels) l)
            <> ARRAY(SELECT ROW(l.n, l.entry, l.label, l.hash)::text FROM unnest(p_r.labels) l)) THEN 'label_mismatch'
        WHEN (s).successor IS DISTINCT FROM p_r.successor THEN 'supersession_mismatch'
        WHEN (s).weight <> p_r.weight OR coalesce(p_r.transitions, '{}') <> ARRAY(
            SELECT t::amber_core.transition FROM transition t
            WHERE t.tenant = p_r.tenant AND t.memory = p_r.id ORDER BY t.n) THEN 'weight_mismatch'
        WHEN ((s).space, (s).writer, (s).origin, (s).class, (s).saved_at, (s).derived_from,
                (s).at, (s).thread, (s).speaker, (s).tags, (s).metadata)
            IS DISTINCT FROM (p_r.space, p_r.writer, p_r.origin, p_r.class, p_r.saved_at, p_r.derived_from,
                (due).at, (due).thread, (due).speaker, (due).tags, (due).metadata) THEN 'standing_mismatch'
        WHEN ((s).ord, (s).seal) IS DISTINCT FROM ((due).ord, (due).seal) OR labels <> p_r.labels
            OR ((s).embedding IS NULL) = (
                SELECT count(*) = 0 FROM unembedded u WHERE u.tenant = p_r.tenant AND u.memory = p_r.id)
            OR NOT same_members(p_r.corrections, ARRAY(
                SELECT c::amber_core.supersession FROM supersession c WHERE c.tenant = p_r.tenant AND c.old = p_r.id
            )) THEN 'projection_damaged'
    END
    FROM (
        SELECT (SELECT m FROM memory m WHERE m.tenant = p_r.tenant AND m.id = p_r.id) AS m,
            (SELECT s FROM standing s WHERE s.tenant = p_r.tenant AND s.id = p_r.id) AS s,
            ARRAY(
                SELECT l::amber_core.label_event FROM label_event l
                WHERE l.tenant = p_r.tenant AND l.memory = p_r.id ORDER BY l.n) AS labels
        OFFSET 0) stored,
        LATERAL (
            SELECT CASE WHEN (m).digest = p_r.content AND is_intact(m)
                THEN expected_standing(p_r, (m).details::jsonb, p_secret, p_model_since) END AS due
            OFFSET 0) expected
$$;
