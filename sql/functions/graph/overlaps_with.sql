-- What each event met has in common with each source. An entity weighs one over its frequency. Events met through the
-- rarest entities come first, so a budget cuts the least telling; it never leaves an edge half counted.
CREATE OR REPLACE FUNCTION overlaps_with(
    p_walk walk, p_step jsonb, p_met sighting[], p_holders jsonb, p_frequencies jsonb, p_names jsonb
) RETURNS SETOF edge
LANGUAGE plpgsql AS $$
DECLARE
    v_most constant integer := 4 * most_rows(p_walk);
    v_deadline constant timestamptz := p_walk.deadline;
    v_min constant integer := p_step -> 'min';
    v_min_weight constant numeric := p_step -> 'min_w';
BEGIN
    RETURN QUERY
    WITH target AS (
        SELECT memory, entities FROM unnest(p_met)
        WHERE v_min = 1 OR (SELECT count(*) FROM (SELECT unnest(entities) AS e) x WHERE p_holders ? e) >= v_min
        GROUP BY memory, entities
        ORDER BY min((p_frequencies -> entity)::integer), min(n), memory
    ),

    shared AS MATERIALIZED (
        SELECT row_number() OVER () AS n, * FROM (
            SELECT memory, entity, jsonb_array_elements_text(p_holders -> entity) COLLATE "C" AS source
            FROM (SELECT memory, unnest(entities) AS entity FROM target) held WHERE p_holders ? entity
            LIMIT v_most + 1) pair
    ),

    unfinished AS (SELECT memory FROM shared WHERE n > v_most)

    SELECT e.* FROM (
        SELECT source, memory::text AS target, count(*) AS count,
            round(sum(1 / (p_frequencies -> entity)::float8)::numeric, 6) AS weight,
            jsonb_agg(p_names -> entity ORDER BY (p_frequencies -> entity)::integer, entity) AS via
        FROM shared WHERE memory IS DISTINCT FROM (SELECT memory FROM unfinished) AND in_time(v_deadline)
        GROUP BY memory, source HAVING count(*) >= v_min
    ) o, edge_to(o.source, o.target, o.count, o.weight, o.via) e
    WHERE o.source <> o.target AND o.weight >= v_min_weight AND in_time(v_deadline)
    UNION ALL SELECT * FROM cut_by('rows', EXISTS (SELECT FROM unfinished));
END
$$;
