-- The first and the latest of the prospects that are about the subject, and between them those where the content moves
-- furthest from the one before.
CREATE OR REPLACE FUNCTION turning_points(p_walk walk, p_pool prospect[], p_n integer) RETURNS TABLE (pick prospect, role text)
LANGUAGE sql AS $$
    WITH dated AS (
        SELECT p, row_number() OVER story AS n, count(*) OVER () AS total, cosine(v.vector, lag(v.vector) OVER story) AS likeness
        FROM (
            SELECT p, (SELECT vector FROM vectors_of(p_walk, ARRAY[p.memory])) AS vector FROM unnest(p_pool) p
            WHERE (p.cos < (SELECT max(cos) / 2 FROM unnest(p_pool) WHERE cos > 0)) IS NOT TRUE OR p.rarity >= 0.1 OFFSET 0
        ) v
        WINDOW story AS (ORDER BY (p).at, (p).ord)
    )

    SELECT p, CASE n WHEN 1 THEN 'first' WHEN total THEN 'latest' ELSE 'transition' END FROM dated
    ORDER BY n = 1 DESC, n = total DESC, likeness, n LIMIT p_n
$$;
