-- The cosine of each pair of events that both have a vector. Arrays have no statistics, so the joins are told to hash.
CREATE OR REPLACE FUNCTION cosines(p_walk walk, p_sources text[], p_targets text[]) RETURNS SETOF edge
LANGUAGE plpgsql SET enable_nestloop = off SET enable_mergejoin = off SET join_collapse_limit = 1 AS $$
DECLARE
    v_deadline constant timestamptz := p_walk.deadline;
BEGIN
    PERFORM in_time(v_deadline);
    RETURN QUERY
    WITH placed AS MATERIALIZED (
        SELECT memory::text AS id, vector
        FROM vectors_of(p_walk, ARRAY(SELECT DISTINCT unnest(p_sources || p_targets))::uuid[])
    )

    SELECT e.* FROM unnest(p_sources, p_targets) pair (source, target)
    JOIN placed a ON a.id = pair.source JOIN placed b ON b.id = pair.target,
        edge_to(pair.source, pair.target, p_cos => cosine(a.vector, b.vector)) e
    WHERE in_time(v_deadline);
END
$$;
