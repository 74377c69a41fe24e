-- Whether memories that share a bait are one answer pushed several times, not several answers to one question.
-- Copies count once. There are two ways to show it.
--   * Enough pairs agree in words that the bait does not hold: four, or three for the very same impersonal
--     question, and a quarter of all. Under a heading they must also be worded afresh,
--     since logs and forms repeat a template.
--   * Four carry the very same question, and it is not one about a person or a moment.
CREATE OR REPLACE FUNCTION is_lure_pattern(p_baits bait_shape[]) RETURNS boolean
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
BEGIN
    RETURN (
        WITH voice AS (SELECT DISTINCT ON (body) * FROM unnest(p_baits) WHERE telling)

        SELECT count(*) FILTER (WHERE agree)
                >= greatest(CASE WHEN bool_and(same AND impersonal) THEN 3 ELSE 4 END, count(*) / 4.0)
            OR count(*) FILTER (WHERE same AND impersonal) >= 6
        FROM (
            SELECT a.keys[1] = b.keys[1] AS same,
                (a.asks AND NOT a.personal) OR (b.asks AND NOT b.personal) AS impersonal,
                overlap(a.body & ~a.words, b.body & ~b.words, 8) >= greatest(0.14, bit_count(a.body) / 250.0)
                    AND (a.asks OR b.asks OR overlap(a.body, b.body, 8) BETWEEN 0.25 AND 0.7) AS agree
            FROM voice a JOIN voice b ON a.body < b.body
        ) pair);
END
$$;
