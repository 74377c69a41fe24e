-- Reads a question for what each channel needs. Of a very long one, the identifiers and the longest words are kept.
CREATE OR REPLACE FUNCTION understand(p_text text, p_vector halfvec, p_at timestamptz) RETURNS query
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_words constant text[] := words_of(p_text);
    v_phrase constant text := ' ' || array_to_string(v_words, ' ') || ' ';
    v_query query;
BEGIN
    SELECT coalesce(array_agg(id), '{}'), term_vector(array_agg(id) FILTER (WHERE exact))
    INTO v_query.terms, v_query.identifiers
    FROM (
        SELECT term_id(term) AS id, bool_or(exact) AS exact
        FROM (
            SELECT term, true AS exact FROM identifiers_in(p_text)
            UNION ALL SELECT term, false FROM terms_of(v_words)
            OFFSET 0) found
        WHERE term IS NOT NULL
        GROUP BY 1 ORDER BY 2 DESC, max(length(term)) DESC, 1 LIMIT 48) kept;

    v_query.vector := p_vector;
    v_query.days := days_in(v_words, (p_at AT TIME ZONE 'UTC')::date);
    v_query.asks_when := v_words[1] IS NOT DISTINCT FROM 'when' OR v_phrase LIKE ANY (
        '{"% how long %", "% what date %", "% what day %", "% what month %", "% what year %", "% which month %",
        "% which year %", "% when did %", "% when is %", "% when was %"}');
    v_query.asks_how := v_words && '{steps,procedure,instructions,runbook,checklist}' OR v_phrase LIKE ANY (
        '{"% how to %", "% how do i %", "% how do we %", "% how do you %", "% how can %", "% how should %"}');
    v_query.leaning := CASE
        WHEN v_words && '{now,currently,current,latest,newest,nowadays,still}'
            OR v_phrase LIKE ANY ('{"% most recent%", "% last time %", "% these days %"}') THEN 1
        WHEN v_words && '{first,earliest,originally,initially}' THEN -1
        ELSE 0
    END;
    v_query.explain := false;
    v_query.exhaustive := false;
    v_query.omitted := '{}';
    RETURN v_query;
END
$$;
