-- The best hits that a budget of characters has room for. The last may need cutting, but not to a useless scrap.
CREATE OR REPLACE FUNCTION within_budget(p_tenant text, p_ids uuid[], p_budget integer) RETURNS uuid[]
LANGUAGE sql STABLE AS $$
    SELECT ARRAY(
        SELECT id FROM (
            SELECT hit.id, hit.n, m.size, sum(m.size) OVER (ORDER BY hit.n) - m.size AS spent
            FROM unnest(p_ids) WITH ORDINALITY hit (id, n),
                LATERAL (
                    SELECT length(text) AS size FROM memory WHERE tenant = p_tenant AND id = hit.id OFFSET 0) m) sized
        WHERE n = 1 OR p_budget - spent >= least(size, 80) ORDER BY n)
$$;
