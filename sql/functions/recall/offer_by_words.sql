-- Filed memories that are likely to score well by the query's words, and by its words on the days that it names.
CREATE OR REPLACE FUNCTION offer_by_words(p_scope scope, p_query query, p_norms norms, p_limit integer) RETURNS uuid[]
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_weights constant sparsevec := (
        SELECT format('{%s}/1000000000', string_agg(term || ':' || idf(frequency, p_norms.memories)::real, ','))
        FROM unnest(p_query.terms, p_norms.frequencies) given (term, frequency) WHERE frequency > 0);
    v_days constant integer[] := day_terms(p_query.days);
    v_space text;
    v_searches tsquery[];
    v_ids uuid[];
BEGIN
    FOR v_space IN SELECT space FROM large_space WHERE tenant = p_scope.tenant AND space = ANY (p_scope.spaces) LOOP
        v_searches := ARRAY(
            SELECT array_to_string(keys_for(p_scope.tenant, v_space, terms), '&')::tsquery
            FROM conjunctions(p_query.terms, p_norms));
        v_ids := v_ids || best_with_keys(p_scope, p_query, v_space, v_searches, v_weights, p_norms.length, p_limit);
        CONTINUE WHEN v_days IS NULL;
        v_searches := ARRAY[array_to_string(keys_for(p_scope.tenant, v_space, v_days), '|')::tsquery];
        v_searches := v_searches || ARRAY(
            SELECT v_searches[1] && array_to_string(keys_for(p_scope.tenant, v_space, ARRAY[term]), '')::tsquery
            FROM unnest(p_query.terms, p_norms.frequencies) given (term, frequency) WHERE frequency > 0
            ORDER BY frequency LIMIT 3);
        v_ids := v_ids || best_with_keys(p_scope, p_query, v_space, v_searches, v_weights, p_norms.length, p_limit);
    END LOOP;
    RETURN v_ids;
END
$$;
