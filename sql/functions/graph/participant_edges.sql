CREATE OR REPLACE FUNCTION participant_edges(p_walk walk, p_entities text[]) RETURNS SETOF edge
LANGUAGE plpgsql AS $$
DECLARE
    v_entities constant text[] := p_entities[:p_walk.budget / 10];
    v_reach constant record := reach(p_walk, survey(p_walk, v_entities), v_entities);
BEGIN
    RETURN QUERY
    SELECT e.* FROM unnest(v_reach.met) s, edge_to(s.entity, s.memory::text) e
    UNION ALL SELECT * FROM cut_by('fan_out', v_reach.cut)
    UNION ALL SELECT * FROM cut_by('frontier', v_entities <> p_entities);
END
$$;
