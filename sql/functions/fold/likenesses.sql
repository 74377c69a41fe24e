-- The pairs among these memories, by position, that are copies or are one writer's and share some wording.
--
-- A paraphrase says what the other says and no more, so affinity adds to the cosine twice the share of the longer
-- text's words that both hold. A true passage on the same subject is as near in meaning, but has words of its own.
-- `original` is set when the other memory only repeats it, with no time or speaker of its own.
CREATE OR REPLACE FUNCTION likenesses(p_tenant text, p_ids uuid[])
RETURNS TABLE (a integer, b integer, affinity float8, paraphrase boolean, original integer)
LANGUAGE sql STABLE AS $$
    WITH item AS MATERIALIZED (
        SELECT i.n::integer, w.*, bit_count(w.words)::integer AS size
        FROM unnest(p_ids) WITH ORDINALITY i (id, n),
            LATERAL (SELECT * FROM wording WHERE tenant = p_tenant AND memory = i.id OFFSET 0) w
    ),

    near AS MATERIALIZED (
        SELECT x.n AS a, y.n AS b, x.copy = y.copy AS copies, overlap(x.words, y.words, 12) AS shared,
            overlap(x.words, y.words, 1) AS wording, greatest(x.size, y.size) AS size,
            NOT (x.figures <@ y.figures OR y.figures <@ x.figures) AS figures_differ
        FROM item x JOIN item y ON x.n < y.n
        WHERE bit_count(x.words & y.words) >= greatest(3, greatest(x.size, y.size) / 5)
            OR (x.copy = y.copy AND x.size > 1)
    ),

    member AS MATERIALIZED (
        SELECT i.n, s.writer, s.speaker, s.ord, s.at = s.saved_at AS undated, (
            SELECT vector FROM passage WHERE tenant = p_tenant AND memory = s.id AND entry = s.embedding AND n = 1)
        FROM (SELECT DISTINCT unnest(ARRAY[a, b]) AS n FROM near) i,
            LATERAL (SELECT * FROM standing WHERE tenant = p_tenant AND id = p_ids[i.n] OFFSET 0) s
    )

    SELECT p.a, p.b, m.cosine + 2 * p.shared,
        x.writer = y.writer
            AND (p.copies OR is_paraphrase(m.cosine + 2 * p.shared, m.cosine, p.wording, p.size, p.figures_differ)),
        CASE WHEN p.copies AND coalesce(x.speaker = y.speaker, true) THEN
            CASE WHEN x.ord < y.ord AND y.undated THEN p.a WHEN y.ord < x.ord AND x.undated THEN p.b END END
    FROM near p JOIN member x ON x.n = p.a JOIN member y ON y.n = p.b,
        -- Until both are embedded, the cosine is taken to be that of a loose paraphrase.
        LATERAL (SELECT coalesce(-(x.vector <#> y.vector), 0.76) AS cosine OFFSET 0) m
    WHERE x.writer = y.writer OR p.copies
$$;
