-- A recall has eight stages:
--   query_of           1. understand the query
--   rank_memories      2. open candidates   3. similarity statistics   4. trust   5. concept graph
--   select_candidates  6. epistemic selection
--   calibration_for    7. calibration
--   disclose           8. receipt
CREATE OR REPLACE FUNCTION handle_recall(p_req request) RETURNS reply
LANGUAGE plpgsql AS $$
DECLARE
    v_scope constant scope := scope_for(p_req, texts(p_req.args -> 'spaces'));
    v_query constant query := query_of(p_req);  -- 1
    v_k constant integer := p_req.args ->> 'k';
    v_budget constant integer := p_req.args ->> 'max_chars';
    v_withheld constant uuid[] := withheld_matches(v_scope, v_query);
    v_candidates candidate[] := rank_memories(v_scope, v_query, v_k);  -- 2 to 5
    v_calibration constant record := calibration_for(p_req.tenant);
    v_ids uuid[];
    v_scores float8[];
    v_explanations jsonb[];
    v_relevant boolean;
    v_reply reply;
BEGIN
    IF heeds(v_query, 'trust') THEN
        v_candidates := select_candidates(p_req.tenant, v_candidates, v_k);  -- 6
    END IF;
    -- 7. The line is applied to the k best.
    SELECT array_agg(c.id), array_agg(v_calibration.slope * score_of(c.evidence, c.factor) + v_calibration.intercept),
        bool_or(c.relevant), array_agg(explanation(c)) FILTER (WHERE v_query.explain)
    INTO v_ids, v_scores, v_relevant, v_explanations FROM unnest(v_candidates[:v_k]) c;
    IF v_budget IS NOT NULL THEN
        v_ids := within_budget(p_req.tenant, v_ids, v_budget);
    END IF;

    v_reply := disclose(p_req, v_scope, v_ids, v_scores, v_explanations);  -- 8
    v_reply.answer := v_reply.answer
        || jsonb_build_object('relevant', coalesce(v_relevant, false), 'withheld', v_withheld <> '{}');
    IF v_calibration.entry IS NOT NULL THEN
        v_reply.effect['calibration'] := to_jsonb(v_calibration.entry);
    END IF;
    IF v_withheld <> '{}' THEN
        v_reply.effect := v_reply.effect || withheld_facts(p_req, v_withheld);
    END IF;
    IF heeds(v_query, 'hint') THEN
        v_reply.answer['hint'] := expansion_hint(v_scope, v_candidates, cardinality(v_ids), v_relevant);
    END IF;
    IF v_budget IS NOT NULL THEN
        v_reply.answer['hits'] := cut_to_budget(v_reply.answer -> 'hits', p_req.args ->> 'query', v_budget);
    END IF;
    RETURN v_reply;
END
$$;
