-- Gives memories of a large space their keys, and counts the terms of those that had none.
CREATE OR REPLACE FUNCTION file_memories(p_tenant text, p_space text, p_ids uuid[], p_linked boolean) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    WITH filed AS (
        UPDATE cue c SET keys = keys_of(c, (SELECT at FROM standing WHERE tenant = p_tenant AND id = c.memory))
        WHERE tenant = p_tenant AND space = p_space AND memory = ANY (p_ids) AND keys IS NULL
        RETURNING class, terms, length
    )
    INSERT INTO term_count AS counted (tenant, space, term, class, total)
    SELECT p_tenant, p_space, term, class, sum(total) FROM filed, counts_of(terms, length) GROUP BY term, class
    ON CONFLICT (tenant, space, term, class) DO UPDATE SET total = counted.total + excluded.total;

    INSERT INTO unlinked (tenant, space, memory)
    SELECT p_tenant, p_space, unnest(p_ids) WHERE p_linked ON CONFLICT DO NOTHING;
END
$$;
