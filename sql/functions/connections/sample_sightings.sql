-- The events of these bridges between two moments, about 300 in all. A bridge with more than its share gives those
-- nearest the point of reference, and a few from each eighth of its history, the earliest among them.
CREATE OR REPLACE FUNCTION sample_sightings(
    p_walk walk, p_bridges text[], p_after moment, p_before moment, OUT met sighting[], OUT cut boolean
)
LANGUAGE plpgsql AS $$
DECLARE
    v_share constant integer := 300 / greatest(cardinality(p_bridges), 1);
    v_forward constant boolean := isfinite(p_after.at);
    v_crowded text[];
    v_first timestamptz;
    v_last timestamptz;
BEGIN
    SELECT array_agg(s), array_agg(DISTINCT s.entity) FILTER (WHERE s.n > v_share), max(s.at)
    INTO met, v_crowded, v_last
    FROM sightings(p_walk, p_bridges, v_share + 1, v_forward, p_after, p_before) s;
    cut := v_crowded IS NOT NULL;
    IF cut AND NOT v_forward AND NOT isfinite(p_before.at) THEN
        SELECT min(at) INTO v_first FROM sightings(p_walk, v_crowded, 1, true);
        met := met || ARRAY(
            SELECT s FROM generate_series(0, 7) eighth,
                sightings(p_walk, v_crowded, 1 + v_share / 24, true,
                    ROW(v_first + (v_last - v_first) * eighth / 8, 0)::moment) s);
    END IF;
END
$$;
