-- Events that have at least min entities in common with a source. Each such event has one that is not among the
-- source's min - 1 commonest, so those, the hubs, need not be opened at all.
CREATE OR REPLACE FUNCTION shares_edges(p_walk walk, p_step jsonb, p_sources uuid[], p_targets uuid[])
RETURNS SETOF edge
LANGUAGE plpgsql AS $$
DECLARE
    v_holders jsonb;  -- entity: the sources that have it
    v_entities text[];
    v_survey survey;
    v_frequencies jsonb;
    v_met sighting[];
    v_cut boolean;
BEGIN
    WITH held AS (
        SELECT e.memory, e.entities,
            sum(cardinality(e.entities)) OVER (ROWS UNBOUNDED PRECEDING) - cardinality(e.entities)
                > p_walk.budget / 3 AS left_out
        FROM events_of(p_walk, distinct_in_order(p_sources)) e
    )

    SELECT jsonb_object_agg(entity, sources), array_agg(entity), (SELECT bool_or(left_out) FROM held)
    INTO v_holders, v_entities, v_cut
    FROM (
        SELECT entity, jsonb_agg(memory) FROM held, unnest(entities) entity WHERE left_out IS NOT TRUE GROUP BY 1
    ) h (entity, sources);
    RETURN QUERY SELECT * FROM cut_by('frontier', v_cut);
    v_survey := survey(p_walk, v_entities);
    v_frequencies := v_survey.frequencies;

    IF p_targets IS NULL THEN
        SELECT r.met, r.cut INTO v_met, v_cut FROM reach(p_walk, v_survey, ARRAY(
            SELECT DISTINCT entity FROM (
                SELECT entity,
                    row_number() OVER (PARTITION BY source ORDER BY v_frequencies -> entity DESC, entity) AS commonness
                FROM unnest(v_entities) entity, jsonb_array_elements_text(v_holders -> entity) source
            ) ranked WHERE commonness >= (p_step -> 'min')::integer AND v_frequencies -> entity > '1'
        )) r;
        RETURN QUERY SELECT * FROM cut_by('fan_out', v_cut);
    ELSE
        v_met := ARRAY(
            SELECT ROW(NULL, 1, e.side, e.memory, e.at, e.ord, e.entities)::sighting
            FROM events_of(p_walk, distinct_in_order(p_targets)) e);
    END IF;
    RETURN QUERY
    SELECT * FROM overlaps_with(p_walk, p_step, v_met, v_holders, v_frequencies, entity_names(p_walk, v_entities));
END
$$;
