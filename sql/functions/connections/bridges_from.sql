-- The entities of these events that are worth crossing and have not been crossed: up to 12, the rarest first, but
-- across a link the aliased ones before those.
CREATE OR REPLACE FUNCTION bridges_from(
    p_walk walk, p_events uuid[], p_used text[], OUT bridges text[], OUT frequencies jsonb
)
LANGUAGE plpgsql AS $$
BEGIN
    frequencies := (survey(p_walk, ARRAY(
        SELECT entity FROM events_of(p_walk, p_events) WITH ORDINALITY e, unnest(e.entities) entity
        WHERE entity <> ALL (p_used)
        GROUP BY entity ORDER BY p_walk.sides[2].keys ? entity DESC, min(e.ordinality), entity LIMIT 32
    ))).frequencies;
    bridges := ARRAY(
        SELECT key FROM jsonb_each(frequencies) WHERE value > '1' ORDER BY p_walk.sides[2].keys ? key DESC, value, key
        LIMIT 12);
END
$$;
