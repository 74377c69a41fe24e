-- The hits for a sentence that are nearly as good as its best, and the existence gate: whether any is about it.
CREATE OR REPLACE FUNCTION seeds_for(
    p_walk walk, p_sentence text, OUT seeds uuid[], OUT grounding text, OUT best_cos numeric
)
LANGUAGE plpgsql AS $$
DECLARE
    v_home constant scope := p_walk.sides[1].scope;
    v_relevant boolean;
BEGIN
    SELECT array_agg(id ORDER BY score DESC), bool_or(relevant) INTO seeds, v_relevant FROM (
        SELECT *, max(score) OVER () AS best, bool_or(relevant) OVER () AS any_relevant
        FROM search_memories(v_home, p_sentence, p_walk.vector, 6)
    ) hit WHERE score = best OR score >= 0.6 * best AND relevant = any_relevant;
    SELECT max(cosine(vector, p_walk.vector)) INTO best_cos FROM vectors_in(v_home, seeds);
    grounding := CASE WHEN v_relevant THEN 'grounded' WHEN best_cos >= 0.25 THEN 'weak' ELSE 'absent' END;
    IF grounding = 'absent' THEN
        seeds := '{}';
    END IF;
END
$$;
