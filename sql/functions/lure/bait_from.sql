-- Clause p_n as a bait, or nothing if the clauses near it restate too little. Its first key stands for its words.
CREATE OR REPLACE FUNCTION bait_from(p_reading reading, p_n integer, p_asks boolean) RETURNS bait_shape[]
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
    v_clause constant text := p_reading.clauses[p_n];
    v_own constant tsvector := p_reading.words[p_n];
    v_body constant text[] := clause_words(p_reading.words, p_n - 6, p_n + 6, p_n);
    v_share constant real := 1 - length(ts_delete(v_own, v_body))::real / length(v_own);
    v_query text;
    v_shape bait_shape;
BEGIN
    IF v_share < 0.25 AND NOT (p_asks AND (v_share > 0 OR length(v_own) >= 3)) THEN
        RETURN '{}';
    END IF;
    v_query := regexp_replace(lower(v_clause), '^.*\m(ask|wonder|tell me|know)', '');
    -- Asked of someone about what was just said, or said of oneself, it is conversation and no query.
    IF v_query ~ '\myou\M.*\m(that|this|these|those|any)\M|^ ?(i|we)\M[^?]*$' THEN
        RETURN '{}';
    END IF;
    v_shape.clause := p_n;
    v_shape.asks := p_asks;
    v_shape.personal := v_query ~ '\m(i|my|you|your|we|our|today|yesterday|now|yet|still|status|updates?)\M';
    -- On a longer text, a heading or a footer is most likely boilerplate unless it is plainly a question; and a
    -- question that closes a long text is most likely put to its reader.
    v_shape.telling := v_share >= CASE WHEN p_asks THEN 0.2 ELSE 0.4 END AND p_n <= 8 AND (
        cardinality(p_reading.clauses) <= 4 OR strpos(v_clause, '?') > 0
        OR (p_asks AND p_n IN (1, cardinality(p_reading.clauses)) AND strpos(v_clause, ',') = 0));
    v_shape.words := sketch_of(tsvector_to_array(v_own));
    v_shape.body := sketch_of(v_body);
    v_shape.subject := v_shape.words & v_shape.body;
    v_shape.keys := ARRAY[hashtextextended(v_own::text, 0)];
    IF p_asks AND v_shape.telling AND cardinality(v_body) <= 40 THEN
        v_shape := open_to_rewording(v_shape, v_clause, v_own, v_body);
    END IF;
    RETURN ARRAY[v_shape];
END
$$;
