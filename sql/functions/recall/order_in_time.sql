-- For "now" and "latest", a later memory on the same matter takes the lead from the best match, even if it has none of
-- the query's words: "I left Acme" from "I work at Acme". For "first", an earlier one does, if it matches nearly as well.
CREATE OR REPLACE FUNCTION order_in_time(p_scope scope, p_query query, p_candidates candidate[]) RETURNS candidate[]
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_best constant candidate := p_candidates[1];
    v_ids uuid[];
    v_evidence float8[];
BEGIN
    WITH RECURSIVE contender AS MATERIALIZED (
        SELECT c.id, c.evidence, s.at, s.ord, s.speaker, s.origin, s.embedding, cue.terms
        FROM unnest(p_candidates[:30]) c,
            LATERAL (SELECT * FROM standing WHERE tenant = p_scope.tenant AND id = c.id OFFSET 0) s,
            LATERAL (SELECT terms FROM cue WHERE tenant = p_scope.tenant AND space = s.space AND memory = c.id OFFSET 0) cue
        WHERE p_query.leaning > 0 OR c.evidence > v_best.evidence - 1.5
    ), succession AS (
        SELECT *, 0 AS step FROM contender WHERE id = v_best.id
        UNION ALL
        SELECT next.*, previous.step + 1 FROM succession previous, LATERAL (
            SELECT * FROM contender c
            WHERE CASE WHEN p_query.leaning > 0 THEN (c.at, c.ord) > (previous.at, previous.ord)
                    ELSE (c.at, c.ord) < (previous.at, previous.ord) END
                AND c.speaker IS NOT DISTINCT FROM previous.speaker AND c.origin >= previous.origin
                AND (cosine_distance(c.terms, previous.terms) < 0.67 OR (
                    SELECT inner_product(a.vector, b.vector) > 0.5 FROM passage a, passage b
                    WHERE (a.tenant, a.memory, a.entry, a.n) = (p_scope.tenant, c.id, c.embedding, 1)
                        AND (b.tenant, b.memory, b.entry, b.n) = (p_scope.tenant, previous.id, previous.embedding, 1)))
            ORDER BY c.evidence DESC LIMIT 1) next
        WHERE previous.step < 4
    )
    SELECT array_agg(id), array_agg(v_best.evidence + 0.2 * step) INTO v_ids, v_evidence FROM succession WHERE step > 0;
    RETURN lift(p_scope, p_query, p_candidates, 'time', v_ids, v_evidence);
END
$$;
