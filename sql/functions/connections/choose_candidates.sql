-- A round's candidates. Across a link the sides take turns, the partner first, so that home cannot crowd it out; an
-- evolution is one story, told in order.
CREATE OR REPLACE FUNCTION choose_candidates(p_walk walk, p_pool prospect[], p_relation text, p_n integer)
RETURNS TABLE (pick prospect, role text)
LANGUAGE plpgsql AS $$
BEGIN
    RETURN QUERY
    SELECT c.pick, c.role FROM (
        SELECT picked.*
        FROM (SELECT array_agg(p) AS pool FROM unnest(p_pool) p
            GROUP BY CASE WHEN p_relation <> 'evolution' THEN p.side END) part,
            pick_prospects(p_walk, part.pool, p_relation, p_n) WITH ORDINALITY picked
        ORDER BY picked.ordinality, (picked.pick).side DESC LIMIT p_n
    ) c
    ORDER BY
        CASE WHEN p_relation IN ('evolution', 'after') THEN ((c.pick).at, (c.pick).ord) END,
        CASE WHEN p_relation = 'before' THEN ((c.pick).at, (c.pick).ord) END DESC,
        c.ordinality, (c.pick).side DESC;
END
$$;
