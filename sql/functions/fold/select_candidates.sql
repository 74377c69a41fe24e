-- Recall's epistemic selection. One that has moved down has its factor cut, so that the scores still fall.
CREATE OR REPLACE FUNCTION select_candidates(p_tenant text, p_candidates candidate[], p_k integer) RETURNS candidate[]
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_ids constant uuid[] := ARRAY(SELECT id FROM unnest(p_candidates));
    v_order constant uuid[] := select_hits(p_tenant, v_ids, p_k);
    v_id uuid;
    v_next candidate;
    v_score float8;
    v_selected candidate[];
BEGIN
    IF v_order = v_ids THEN
        RETURN p_candidates;
    END IF;
    FOREACH v_id IN ARRAY v_order LOOP
        v_next := p_candidates[array_position(v_ids, v_id)];
        v_score := least(v_score, score_of(v_next.evidence, v_next.factor));
        v_next.factor := v_score / score_of(v_next.evidence, 1);
        v_selected := v_selected || v_next;
    END LOOP;
    RETURN v_selected;
END
$$;
