-- The events of some surveyed entities, within the budget: rare entities give all of theirs, and the common ones share
-- what is left, newest first. So a hub never crowds out a telling bridge.
CREATE OR REPLACE FUNCTION reach(p_walk walk, p_survey survey, p_entities text[], OUT met sighting[], OUT cut boolean)
LANGUAGE plpgsql AS $$
DECLARE
    v_common text[];
    v_rare text[];
    v_share integer;
BEGIN
    SELECT array_agg(e) FILTER (WHERE df = 100), array_agg(e) FILTER (WHERE df < 100),
        (p_walk.budget - coalesce(sum(df) FILTER (WHERE df < 100), 0)) / nullif(count(*) FILTER (WHERE df = 100), 0)
    INTO v_common, v_rare, v_share
    FROM (SELECT e, (p_survey.frequencies -> e)::integer AS df FROM unnest(p_entities) e) x;
    IF v_share IS NULL OR v_share < 150 THEN  -- hardly more than the survey has read already
        v_rare := p_entities;
        v_common := NULL;
        v_share := 100;
    END IF;
    SELECT array_agg(s) FILTER (WHERE (s).n <= v_share), coalesce(bool_or((s).n > v_share), false) INTO met, cut
    FROM (
        SELECT s FROM unnest(p_survey.met) s WHERE s.entity IN (SELECT unnest(v_rare)) IS TRUE
        UNION ALL
        SELECT s FROM sightings(p_walk, v_common, v_share + 1) s
    ) reached;
END
$$;
