-- Where a search for connections begins, always at home: the events that it starts from, the bridges that it first
-- crosses, the vector that it measures against, and whether the memory knows the subject at all.
CREATE OR REPLACE FUNCTION enter_graph(
    p_walk walk, p_args jsonb, p_anchor uuid,
    OUT seeds uuid[], OUT bridges text[], OUT axis halfvec, OUT grounding text, OUT basis jsonb
)
LANGUAGE plpgsql AS $$
DECLARE
    v_home constant scope := p_walk.sides[1].scope;
    v_best numeric;
    v_stand_in uuid;
BEGIN
    seeds := '{}';
    grounding := 'grounded';
    IF p_args ? 'anchor_entity_id' THEN
        bridges := with_aliases(v_home, p_args ->> 'anchor_entity_id');
        grounding := CASE WHEN EXISTS (SELECT FROM sightings(p_walk, bridges, 1)) THEN grounding ELSE 'absent' END;
        basis := '{"entry": "entity"}';
    ELSIF p_args ? 'sentence' THEN
        SELECT s.seeds, s.grounding, s.best_cos INTO seeds, grounding, v_best
        FROM seeds_for(p_walk, p_args ->> 'sentence') s;
        basis := jsonb_build_object('entry', 'sentence', 'best_cos', v_best);
    ELSE
        basis := '{"entry": "event"}';
    END IF;
    IF p_anchor IS NOT NULL AND NOT p_args ? 'anchor_entity_id' THEN
        seeds := seeds || p_anchor;
    END IF;

    axis := p_walk.vector;
    IF axis IS NULL THEN  -- the event that best stands for the question lends its vector
        v_stand_in := coalesce(seeds[1], p_anchor, (
            SELECT id FROM search_memories(v_home, p_args ->> 'sentence', NULL, 1) WHERE p_args ? 'sentence'));
        SELECT vector INTO axis FROM vectors_in(v_home, ARRAY[v_stand_in]);
    END IF;
END
$$;
