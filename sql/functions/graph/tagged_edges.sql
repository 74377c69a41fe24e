CREATE OR REPLACE FUNCTION tagged_edges(p_walk walk, p_tags text[]) RETURNS SETOF edge
LANGUAGE plpgsql AS $$
DECLARE
    v_tags constant text[] := p_tags[:p_walk.budget / 10];
    v_share constant integer := greatest(100, most_rows(p_walk) / cardinality(v_tags));
BEGIN
    RETURN QUERY
    WITH met AS (
        SELECT s.name || ':' || t.tag AS node, t.n, t.memory
        FROM unnest(p_walk.sides) s, tagged_in(s.scope, ARRAY(
            SELECT substr(node, length(s.name) + 2) FROM unnest(v_tags) node WHERE starts_with(node, s.name)
        ), v_share + 1, p_walk.deadline) t
    )

    SELECT e.* FROM met, edge_to(met.node, met.memory::text) e WHERE met.n <= v_share
    UNION ALL SELECT * FROM cut_by('fan_out', EXISTS (SELECT FROM met WHERE met.n > v_share))
    UNION ALL SELECT * FROM cut_by('frontier', v_tags <> p_tags);
END
$$;
