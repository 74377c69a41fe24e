-- The events of these entities, within the budget: rare entities give all of theirs, and the common ones share what is
-- left, newest first. So a hub never crowds out a telling bridge.
CREATE OR REPLACE FUNCTION reach(p_walk walk, p_entities text[], p_frequencies jsonb, OUT met sighting[], OUT cut boolean)
LANGUAGE plpgsql AS $$
DECLARE
    v_share integer;
BEGIN
    SELECT greatest(100, (p_walk.budget - coalesce(sum(df) FILTER (WHERE df < 100), 0)) / nullif(count(*) FILTER (WHERE df = 100), 0))
    INTO v_share FROM (SELECT (p_frequencies -> e)::integer AS df FROM unnest(p_entities) e) entity;
    SELECT array_agg(s) FILTER (WHERE s.n <= v_share), coalesce(bool_or(s.n > v_share), false)
    INTO met, cut FROM sightings(p_walk, p_entities, v_share + 1) s;
END
$$;
