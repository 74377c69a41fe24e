-- These candidates, and the turns whose scores they enter or that enter theirs.
CREATE OR REPLACE FUNCTION with_neighbours(p_scope scope, p_candidates candidate[]) RETURNS uuid[]
LANGUAGE plpgsql STABLE SET enable_sort = off AS $$
BEGIN
    RETURN ARRAY(SELECT id FROM unnest(p_candidates)) || ARRAY(
        SELECT near.id
        FROM unnest(p_candidates) WITH ORDINALITY c,
            LATERAL (SELECT * FROM standing WHERE tenant = p_scope.tenant AND id = c.id AND thread IS NOT NULL OFFSET 0) s,
            LATERAL (
                (SELECT id FROM readable(p_scope) WHERE space = s.space AND thread = s.thread AND ord < s.ord
                    ORDER BY ord DESC LIMIT CASE WHEN c.ordinality <= 15 THEN 3 ELSE 2 END)
                UNION ALL
                (SELECT id FROM readable(p_scope) WHERE space = s.space AND thread = s.thread AND ord > s.ord
                    ORDER BY ord LIMIT CASE WHEN c.ordinality <= 15 THEN 3 ELSE 2 END)) near);
END
$$;
