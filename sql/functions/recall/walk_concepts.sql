-- One push of personalised PageRank. It starts at the best matches, with the odds that their evidence gives, and flows
-- through their entities to other memories; what arrives is added to those memories' own odds. So "the film's director"
-- reaches the memory about the person whom the film's memory names.
CREATE OR REPLACE FUNCTION walk_concepts(p_scope scope, p_query query, p_candidates candidate[]) RETURNS candidate[]
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_top constant float8 := (p_candidates[1]).evidence;
    v_ids uuid[];
    v_evidence float8[];
BEGIN
    WITH named AS (
        SELECT s.space, entity, array_agg(s.id) AS seeds, min(cardinality(s.entities)) AS among,
            sum(exp(greatest(passed_on(seed.evidence, seed.factor) - v_top, -20))) AS odds
        FROM unnest(p_candidates[:4]) seed,
            LATERAL (SELECT * FROM standing WHERE tenant = p_scope.tenant AND id = seed.id OFFSET 0) s,
            unnest(s.entities[:32]) entity
        WHERE seed.relevant AND seed.evidence > v_top - 4
        GROUP BY s.space, entity
    ), reached AS (
        SELECT edge.memory AS id, sum(odds * edge.share) AS odds
        FROM named, concept_edges(p_scope, named.space, entity, among) edge
        WHERE edge.memory <> ALL (seeds)
        GROUP BY edge.memory
    )
    SELECT array_agg(id), array_agg(v_top + ln(reached.odds + exp(least(greatest(c.evidence - v_top, -30), 20))))
    INTO v_ids, v_evidence
    FROM reached LEFT JOIN unnest(p_candidates) c USING (id);
    RETURN lift(p_scope, p_query, p_candidates, 'graph', v_ids, v_evidence);
END
$$;
