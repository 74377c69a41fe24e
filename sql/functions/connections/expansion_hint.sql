-- Whether to look beyond a recall's hits, the first p_hits of its candidates; null if there is nothing to say.
-- Evidence is on the scale of log odds, so a softmax gives each candidate's share of the answer.
CREATE OR REPLACE FUNCTION expansion_hint(p_scope scope, p_candidates candidate[], p_hits integer, p_relevant boolean)
RETURNS jsonb
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_top constant float8 := p_candidates[1].evidence;
    v_last constant float8 := p_candidates[p_hits].evidence;
    v_hits uuid[];
    v_ids uuid[];
    v_share numeric;
    v_likeness numeric;
    v_decision text;
BEGIN
    -- One with more evidence than the last hit was moved down on purpose, as a paraphrase or for want of trust.
    SELECT array_agg(id) FILTER (WHERE hit), array_agg(id) FILTER (WHERE NOT hit),
        round((sum(odds) FILTER (WHERE NOT hit) / sum(odds))::numeric, 3)
    INTO v_hits, v_ids, v_share
    FROM (
        SELECT id, ordinality <= p_hits AS hit, exp(least(greatest(evidence - v_top, -50), 50)) AS odds
        FROM unnest(p_candidates[:p_hits + 10]) WITH ORDINALITY
        WHERE ordinality <= p_hits OR evidence BETWEEN v_top - 7 AND v_last AND (relevant OR evidence > v_last - 1)
    ) ranked;
    IF v_ids IS NULL THEN
        RETURN NULL;
    END IF;

    v_decision := CASE
        WHEN p_relevant IS NOT TRUE THEN 'must_not_be_done'
        WHEN v_share >= 0.5 THEN 'must_be_done'
        WHEN v_share >= 0.08 THEN 'should_be_done'
        ELSE 'can_skip' END;
    IF v_decision IN ('must_be_done', 'should_be_done') THEN
        v_likeness := least_likeness(p_scope, v_ids[:3], v_hits[:10]);
        v_decision := CASE WHEN v_likeness >= 0.9 THEN 'can_skip' ELSE v_decision END;
    END IF;
    RETURN word_hint(
        v_decision, common_ground(p_scope.tenant, v_ids, v_hits[:50]), v_hits[:50], v_ids, v_share, v_likeness);
END
$$;
