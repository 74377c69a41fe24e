-- Where the search index differs from what the memories give. No rows: it is sound.
CREATE OR REPLACE FUNCTION check_index(p_tenant text) RETURNS TABLE (subject text, detail text)
LANGUAGE sql STABLE AS $$
    SELECT * FROM check_cues(p_tenant)
    UNION ALL SELECT * FROM check_term_counts(p_tenant)
    UNION ALL SELECT * FROM check_signatures(p_tenant)
    UNION ALL
    SELECT waiting.memory::text, 'it waits to be indexed, and is no memory of that space'
    FROM (
        SELECT * FROM unfiled WHERE tenant = p_tenant UNION ALL SELECT * FROM unlinked WHERE tenant = p_tenant) waiting
    WHERE waiting.space IS DISTINCT FROM (SELECT space FROM standing WHERE tenant = p_tenant AND id = waiting.memory)
$$;
