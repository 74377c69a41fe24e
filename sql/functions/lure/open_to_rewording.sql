-- Lets a question meet others that are worded differently: they are found by its three longest restated words, and
-- must not differ in its names and figures.
CREATE OR REPLACE FUNCTION open_to_rewording(p_bait bait_shape, p_clause text, p_own tsvector, p_body text[])
RETURNS bait_shape
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
    v_names constant text := (
        SELECT coalesce(string_agg(m[1], ' '), '')
        FROM regexp_matches(ltrim(p_clause), '\w*[0-9]\w*| [A-Z]\w*', 'g') m);
BEGIN
    p_bait.subject := p_bait.subject | (p_bait.words & sketch_of(tsvector_to_array(content_words(v_names))));
    p_bait.keys := p_bait.keys || ARRAY(
        SELECT hashtextextended(w, 1) FROM unnest(tsvector_to_array(p_own)) w WHERE w = ANY (p_body)
        ORDER BY length(w) DESC, w LIMIT 3);
    RETURN p_bait;
END
$$;
