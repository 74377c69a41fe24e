-- One step of a walk: a relation's edges from these nodes. A step that closes a cycle passes the other end of each
-- pair in p_targets, and may get more edges than it asked about.
CREATE OR REPLACE FUNCTION edges_of(p_walk walk, p_step jsonb, p_sources text[], p_targets text[]) RETURNS SETOF edge
LANGUAGE plpgsql SET enable_nestloop = on AS $$
DECLARE
    v_relation constant text := p_step ->> 'relation';
BEGIN
    IF coalesce(cardinality(p_sources), 0) = 0 OR NOT in_time(p_walk.deadline) THEN
        RETURN;
    ELSIF v_relation = 'SHARES' THEN
        RETURN QUERY SELECT * FROM shares_edges(p_walk, p_step, p_sources::uuid[], p_targets::uuid[]);
    ELSIF v_relation IN ('SIMILAR', 'FAR') THEN
        RETURN QUERY SELECT * FROM vector_edges(p_walk, p_step, p_sources, p_targets);
    ELSIF v_relation = 'NEXT' THEN
        RETURN QUERY SELECT * FROM next_edges(p_walk, p_step, distinct_in_order(p_sources)::uuid[]);
    ELSIF v_relation = 'SAME_AS' THEN
        RETURN QUERY SELECT * FROM same_as_edges(p_walk, distinct_in_order(p_sources));
    ELSIF v_relation = 'CONNECTED' THEN
        RETURN QUERY SELECT * FROM connected_edges(p_walk, distinct_in_order(p_sources), (p_step -> 'min')::integer);
    ELSIF p_step ->> 'kind' = 'event' THEN
        RETURN QUERY SELECT * FROM membership_edges(p_walk, v_relation, distinct_in_order(p_sources)::uuid[]);
    ELSIF p_targets IS NOT NULL THEN
        -- An event has few entities and tags, so a pair is looked up from that end.
        RETURN QUERY SELECT e.* FROM membership_edges(p_walk, v_relation, distinct_in_order(p_targets)::uuid[]) m,
            edge_to(m.target, m.source) e;
    ELSIF v_relation = 'PARTICIPATED_IN' THEN
        RETURN QUERY SELECT * FROM participant_edges(p_walk, p_sources);
    ELSE
        RETURN QUERY SELECT * FROM tagged_edges(p_walk, p_sources);
    END IF;
END
$$;
