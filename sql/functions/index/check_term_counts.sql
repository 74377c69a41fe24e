CREATE OR REPLACE FUNCTION check_term_counts(p_tenant text) RETURNS TABLE (subject text, detail text)
LANGUAGE sql STABLE AS $$
    SELECT DISTINCT space, 'the term counts of this space are not those of its memories'
    FROM (
        SELECT space, term, class, sum(total) AS total FROM cue, counts_of(terms, length)
        WHERE tenant = p_tenant AND keys IS NOT NULL GROUP BY space, term, class) expected
    FULL JOIN (SELECT * FROM term_count WHERE tenant = p_tenant) kept USING (space, term, class)
    WHERE expected.total IS DISTINCT FROM kept.total
$$;
