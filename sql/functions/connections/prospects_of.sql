-- The pool of one round: what the bridges led to and the seeds themselves, each measured against the axis.
CREATE OR REPLACE FUNCTION prospects_of(
    p_walk walk, p_met sighting[], p_bridges text[], p_frequencies jsonb, p_axis halfvec, p_except uuid[]
) RETURNS prospect[]
LANGUAGE plpgsql AS $$
DECLARE
    v_cosines constant jsonb := (
        SELECT jsonb_object_agg(memory, cosine(vector, p_axis))
        FROM vectors_of(p_walk, ARRAY(SELECT DISTINCT memory FROM unnest(p_met) WHERE p_axis IS NOT NULL)));
BEGIN
    RETURN ARRAY(
        SELECT ROW(m.memory, m.side, m.at, m.ord, b.bridges, b.rarity,
            (v_cosines ->> m.memory::text)::numeric)::prospect
        FROM (SELECT DISTINCT ON (memory) * FROM unnest(p_met) WHERE memory <> ALL (p_except)) m, LATERAL (
            SELECT array_agg(entity) AS bridges, coalesce(sum(1 / (p_frequencies -> entity)::float8), 0) AS rarity
            FROM unnest(m.entities) entity WHERE entity = ANY (p_bridges)) b);
END
$$;
