-- The hint, with a query that opens its candidates and says how each stands to the hits.
CREATE OR REPLACE FUNCTION word_hint(
    p_decision text, p_dimension text, p_hits uuid[], p_candidates uuid[], p_share numeric, p_likeness numeric
) RETURNS jsonb
LANGUAGE sql STABLE AS $$
    SELECT jsonb_build_object(
        'related_memory_expansion', jsonb_build_object(
            'tool', 'query_memory_graph',
            'decision', p_decision,
            'candidate_count', cardinality(p_candidates),
            'candidate_dimension', p_dimension,
            'candidate_ids', p_candidates,
            'reason_codes', CASE
                WHEN p_decision = 'must_not_be_done' THEN '["nothing_relevant"]'
                WHEN p_likeness >= 0.9 THEN '["relevant", "restates_hits"]'
                WHEN p_decision = 'can_skip' THEN '["hits_dominate"]'
                WHEN p_decision = 'must_be_done' THEN '["relevant", "novel", "outweighs_hits"]'
                ELSE '["relevant", "novel"]' END::jsonb,
            'reason_facts', jsonb_build_object('share_outside_hits', p_share, 'cos_to_nearest_hit', p_likeness)),
        'graph_query', jsonb_build_object(
            'example', 'START a = events(ids: $ids), b = events(ids: $candidates) ' || CASE p_dimension
                WHEN 'shared_entity'
                    THEN 'MATCH (a)-[s:SHARES]-(b) RETURN b, max(s.weight) AS weight ORDER BY weight DESC'
                ELSE 'RETURN b, max(cos(a, b)) AS cos ORDER BY cos DESC' END,
            'params', jsonb_build_object('ids', p_hits, 'candidates', p_candidates)))
$$;
