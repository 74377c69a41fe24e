-- A damaged text is left waiting: a vector of it would lend it the housekeeper's signature.
CREATE OR REPLACE FUNCTION embedding_backlog(p_tenant text, p_count integer) RETURNS uuid[]
LANGUAGE sql STABLE AS $$
    SELECT ARRAY(
        SELECT u.memory FROM unembedded u
        WHERE u.tenant = p_tenant AND (SELECT is_intact(m) FROM memory m WHERE m.tenant = p_tenant AND m.id = u.memory)
            AND (SELECT true FROM standing s WHERE s.tenant = p_tenant AND s.id = u.memory)
        ORDER BY u.memory LIMIT p_count)
$$;
