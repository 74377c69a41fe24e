-- The first and the latest of the prospects that are about the subject, and between them those where the content moves
-- furthest from the one before.
CREATE OR REPLACE FUNCTION turning_points(p_walk walk, p_pool prospect[], p_n integer)
RETURNS TABLE (pick prospect, role text) LANGUAGE plpgsql SET enable_nestloop = off AS $$
DECLARE
    v_floor constant numeric := (SELECT max(cos) / 2 FROM unnest(p_pool) WHERE cos > 0);
    v_story constant prospect[] := ARRAY(
        SELECT p FROM unnest(p_pool) p WHERE (p.cos < v_floor) IS NOT TRUE OR p.rarity >= 0.1);
BEGIN
    RETURN QUERY
    SELECT p, CASE n WHEN 1 THEN 'first' WHEN cardinality(v_story) THEN 'latest' ELSE 'transition' END
    FROM (
        SELECT p, row_number() OVER story AS n, cosine(v.vector, lag(v.vector) OVER story) AS likeness
        FROM unnest(v_story) p
        LEFT JOIN vectors_of(p_walk, ARRAY(SELECT memory FROM unnest(v_story))) v ON v.memory = p.memory
        WINDOW story AS (ORDER BY p.at, p.ord)
    ) dated
    ORDER BY n = 1 DESC, n = cardinality(v_story) DESC, likeness, n LIMIT p_n;
END
$$;
