-- For "now" and "latest", what revises the best match takes the lead from it, even with none of the query's words:
-- "I left Acme" from "I work at Acme". A like memory that matches nearly as well does so too, the later for "latest"
-- and the earlier for "first".
CREATE OR REPLACE FUNCTION order_in_time(p_scope scope, p_query query, p_candidates candidate[]) RETURNS candidate[]
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_best constant candidate := p_candidates[1];
    v_ids uuid[];
    v_evidence float8[];
BEGIN
    WITH RECURSIVE contender AS MATERIALIZED (
        SELECT s.memory, c.evidence, c.evidence > v_best.evidence - 1.5 AS close, (
            SELECT revises FROM cue WHERE tenant = p_scope.tenant AND space = (s.memory).space AND memory = c.id)
        FROM unnest(p_candidates[:25]) c,
            LATERAL (SELECT s AS memory FROM standing s WHERE tenant = p_scope.tenant AND id = c.id OFFSET 0) s
        WHERE p_query.leaning > 0 OR c.evidence > v_best.evidence - 1.5
    ), succession AS (
        SELECT memory, 0 AS step FROM contender WHERE (memory).id = v_best.id
        UNION ALL
        SELECT next.memory, previous.step + 1 FROM succession previous, LATERAL (
            SELECT c.memory FROM contender c
            WHERE CASE
                WHEN p_query.leaning < 0 THEN resemblance(c.memory, previous.memory) >= 0.5
                WHEN c.close AND resemblance(previous.memory, c.memory) >= 0.5 THEN true
                ELSE c.revises AND seems_to_revise(previous.memory, c.memory, true)
            END
            LIMIT 1) next
        WHERE previous.step < 5
    )
    SELECT array_agg((memory).id), array_agg(v_best.evidence + 0.2 * step) INTO v_ids, v_evidence
    FROM succession WHERE step > 0;
    RETURN lift(p_scope, p_query, p_candidates, 'time', v_ids, v_evidence);
END
$$;
