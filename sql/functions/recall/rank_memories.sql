-- The eligible, current memories that best answer a query, best first: k of them, and some forty runners-up.
CREATE OR REPLACE FUNCTION rank_memories(p_scope scope, p_query query, p_k integer) RETURNS candidate[]
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_candidates candidate[] := shortlist(p_scope, p_query, p_k + 40);  -- stages 2 to 4 of handle_recall
BEGIN
    IF p_query.vector IS NULL AND heeds(p_query, 'meaning') THEN
        p_query.vector := stand_in_vector(p_scope, v_candidates);
        IF p_query.vector IS NOT NULL THEN
            v_candidates := shortlist(p_scope, p_query, p_k + 40);
        END IF;
    END IF;
    v_candidates := follow_corrections(p_scope, p_query, v_candidates);
    IF heeds(p_query, 'graph') THEN
        v_candidates := walk_concepts(p_scope, p_query, v_candidates);  -- stage 5
    END IF;
    IF heeds(p_query, 'lineage') THEN
        v_candidates := follow_derivations(p_scope, p_query, v_candidates);
    END IF;
    IF p_query.leaning <> 0 AND heeds(p_query, 'time') THEN
        v_candidates := order_in_time(p_scope, p_query, v_candidates);
    END IF;
    RETURN v_candidates[:p_k + 40];
END
$$;
