-- Ranks large spaces in two rounds. The indexes offer memories, which are scored alone; then the best of them are
-- scored again among their neighbours, exactly as a small space would be.
CREATE OR REPLACE FUNCTION shortlist_by_index(p_scope scope, p_query query, p_limit integer) RETURNS candidate[]
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_few constant integer := 3000;
    v_alone query := p_query;
    v_some uuid[];
    v_unfiled uuid[];
    v_norms norms;
    v_offered uuid[];
    v_best candidate[];
BEGIN
    IF NOT p_query.filter IS NULL OR p_scope.as_of < 'infinity' THEN
        v_some := some_eligible(p_scope, p_query.filter, v_few);
        IF cardinality(v_some) < v_few THEN
            RETURN shortlist_whole(p_scope, p_query, v_some, p_limit);
        END IF;
    END IF;
    v_unfiled := unfiled_memories(p_scope);
    v_norms := filed_norms(p_scope, p_query);
    IF v_norms.memories <= cardinality(v_unfiled) THEN
        RETURN shortlist_whole(p_scope, p_query, NULL, p_limit);
    END IF;
    v_norms.memories := v_norms.memories + cardinality(v_unfiled);

    v_offered := v_unfiled || offer_by_words(p_scope, p_query, v_norms, p_limit + 70)
        || nearest_memories(p_scope, p_query.filter, p_query.vector, p_limit);
    v_alone.omitted := p_query.omitted || '{context}';
    v_best := fuse(gather(p_scope, v_alone, v_offered), v_alone, v_norms, p_limit + 20);

    v_offered := CASE WHEN heeds(p_query, 'context') THEN neighbours_of(p_scope, v_best) ELSE '{}' END;
    IF (SELECT count(*) FROM unnest(v_best) WHERE NOT superseded) < p_limit THEN
        v_offered := v_offered || some_eligible(p_scope, p_query.filter, p_limit, p_current => true);
    ELSIF v_offered = '{}' THEN
        RETURN v_best;
    END IF;
    RETURN fuse(gather(p_scope, p_query, v_offered || ARRAY(SELECT id FROM unnest(v_best))), p_query, v_norms, p_limit);
END
$$;
