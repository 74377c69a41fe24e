-- Sets of the query's rarest terms, each just large enough that few memories should have all of it: a rare term alone,
-- commoner ones in twos and threes. Memories with none of these sets score too little by words to win by them.
CREATE OR REPLACE FUNCTION conjunctions(p_terms integer[], p_norms norms) RETURNS TABLE (terms integer[])
LANGUAGE sql IMMUTABLE ROWS 8 AS $$
    WITH RECURSIVE known AS (
        SELECT term, frequency, row_number() OVER (ORDER BY frequency, term) AS place, count(*) OVER () AS among
        FROM unnest(p_terms, p_norms.frequencies) given (term, frequency) WHERE frequency > 0
        ORDER BY place LIMIT 8
    ), joined AS (
        SELECT ARRAY[term] AS terms, frequency AS expected, place, among FROM known
        UNION ALL
        SELECT j.terms || k.term, j.expected * k.frequency / p_norms.memories, k.place, k.among
        FROM joined j JOIN known k ON k.place > j.place AND k.place <= 6 WHERE j.expected > 400
    )
    SELECT terms FROM joined WHERE expected <= 400 OR cardinality(terms) = least(among, 6)
    ORDER BY cardinality(terms), expected LIMIT 12
$$;
