-- Up to p_n of a pool, as the relation chooses them, most wanted first.
CREATE OR REPLACE FUNCTION pick_prospects(p_walk walk, p_pool prospect[], p_relation text, p_n integer)
RETURNS TABLE (pick prospect, role text)
LANGUAGE plpgsql AS $$
BEGIN
    CASE p_relation
        WHEN 'similar' THEN  -- the best of each period, so that one busy day does not fill the answer
            RETURN QUERY
            SELECT best.p, 'neighbour' FROM (
                SELECT DISTINCT ON (period) p FROM (
                    SELECT p, ntile(p_n) OVER (ORDER BY (p).at, (p).ord) AS period
                    FROM (SELECT p FROM unnest(p_pool) p ORDER BY affinity(p) DESC, p.at DESC, p.ord
                        LIMIT 3 * p_n) shortlist
                ) dated ORDER BY period, affinity(p) DESC
            ) best ORDER BY affinity(best.p) DESC;
        WHEN 'before', 'after' THEN
            RETURN QUERY
            SELECT p, p_relation FROM unnest(p_pool) p
            ORDER BY CASE WHEN p.cos IS NOT NULL THEN affinity(p) END DESC NULLS LAST,
                CASE p_relation WHEN 'after' THEN (p.at, p.ord) END, p.at DESC, p.ord DESC LIMIT p_n;
        WHEN 'contrast' THEN
            RETURN QUERY
            SELECT p, 'to_judge' FROM unnest(p_pool) p
            ORDER BY p.cos DESC NULLS LAST, p.rarity DESC, p.at DESC, p.ord DESC LIMIT p_n;
        WHEN 'explore' THEN
            RETURN QUERY
            SELECT p, CASE age WHEN 1 THEN 'earliest' ELSE 'specific' END
            FROM (SELECT p, row_number() OVER (ORDER BY p.at, p.ord) AS age FROM unnest(p_pool) p) dated
            ORDER BY age = 1 DESC, (p).rarity DESC, age DESC LIMIT p_n;
        ELSE
            RETURN QUERY SELECT * FROM turning_points(p_walk, p_pool, p_n);
    END CASE;
END
$$;
