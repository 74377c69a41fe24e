-- The turns that these candidates lend to or borrow from: more of them around the best.
CREATE OR REPLACE FUNCTION neighbours_of(p_scope scope, p_candidates candidate[]) RETURNS uuid[]
LANGUAGE plpgsql STABLE SET enable_sort = off AS $$
BEGIN
    RETURN ARRAY(
        SELECT near.id
        FROM unnest(p_candidates) WITH ORDINALITY c,
            LATERAL (
                SELECT * FROM standing WHERE tenant = p_scope.tenant AND id = c.id AND thread IS NOT NULL OFFSET 0) s,
            LATERAL (
                (SELECT id FROM standing turn
                    WHERE tenant = p_scope.tenant AND space = s.space AND thread = s.thread AND ord < s.ord
                        AND in_scope(p_scope, turn)
                    ORDER BY ord DESC
                    LIMIT CASE WHEN c.ordinality <= 10 THEN 3 WHEN c.ordinality <= 30 THEN 2 ELSE 1 END)
                UNION ALL
                (SELECT id FROM standing turn
                    WHERE tenant = p_scope.tenant AND space = s.space AND thread = s.thread AND ord > s.ord
                        AND in_scope(p_scope, turn)
                    ORDER BY ord LIMIT CASE WHEN c.ordinality <= 10 THEN 3 ELSE 2 END)) near);
END
$$;
