CREATE OR REPLACE FUNCTION next_edges(p_walk walk, p_step jsonb, p_events uuid[]) RETURNS SETOF edge
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_fewest constant integer := p_step -> 'hops' -> 0;
    v_most constant integer := p_step -> 'hops' -> 1;
    v_events constant uuid[] := p_events[:least(p_walk.budget, most_rows(p_walk) / v_most)];
BEGIN
    RETURN QUERY
    SELECT e.* FROM unnest(p_walk.sides) s, unnest('{forward,backward}'::text[]) direction,
        thread_neighbours_in(
            s.scope, CASE WHEN p_step -> direction = 'true' THEN v_events END, v_most, direction = 'forward') n,
        edge_to(n.source::text, n.target::text, p_hops => n.hops) e
    WHERE n.hops >= v_fewest
    UNION ALL SELECT * FROM cut_by('frontier', v_events <> p_events);
END
$$;
