-- Entities that appear in the same events, and in how many.
CREATE OR REPLACE FUNCTION connected_edges(p_walk walk, p_entities text[], p_min integer) RETURNS SETOF edge
LANGUAGE plpgsql AS $$
DECLARE
    v_entities constant text[] := p_entities[:p_walk.budget / 10];
    v_reach constant record := reach(p_walk, survey(p_walk, v_entities), v_entities);
BEGIN
    RETURN QUERY
    WITH pair AS MATERIALIZED (
        SELECT entity, other FROM (SELECT s.entity, unnest(s.entities) AS other FROM unnest(v_reach.met) s) met
        WHERE other <> entity LIMIT 4 * most_rows(p_walk) + 1
    )

    SELECT e.* FROM (SELECT entity, other, count(*) AS n FROM pair GROUP BY 1, 2) c, edge_to(c.entity, c.other, c.n) e
    WHERE c.n >= p_min
    UNION ALL SELECT * FROM cut_by('rows', (SELECT count(*) FROM pair) > 4 * most_rows(p_walk))
    UNION ALL SELECT * FROM cut_by('fan_out', v_reach.cut)
    UNION ALL SELECT * FROM cut_by('frontier', v_entities <> p_entities);
END
$$;
