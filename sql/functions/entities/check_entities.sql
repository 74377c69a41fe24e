-- Where mentions, the entities in standing, or aliases differ from what the evidence gives. No rows: all is sound.
CREATE OR REPLACE FUNCTION check_entities(p_tenant text) RETURNS TABLE (subject text, detail text)
LANGUAGE sql STABLE SET enable_nestloop = off AS $$
    SELECT DISTINCT coalesce(wanted.memory, kept.memory)::text, 'its mentions differ from its content'
    FROM expected_mentions(p_tenant) wanted
    FULL JOIN (SELECT * FROM mention WHERE tenant = p_tenant) kept
    USING (memory, entity, space, at, ord, subject, name, kind)
    WHERE wanted.memory IS NULL OR kept.memory IS NULL
    UNION ALL
    SELECT s.id::text, 'its entities differ from its mentions'
    FROM standing s LEFT JOIN (
        SELECT memory, array_agg(entity) AS entities FROM mention WHERE tenant = p_tenant GROUP BY memory
    ) m ON m.memory = s.id
    WHERE s.tenant = p_tenant AND NOT (
        s.entities @> coalesce(m.entities, '{}') AND cardinality(s.entities) = coalesce(cardinality(m.entities), 0))
    UNION ALL
    SELECT DISTINCT entry::text, 'an alias differs from the ledger'
    FROM expected_aliases(p_tenant) wanted
    FULL JOIN (SELECT * FROM alias WHERE tenant = p_tenant) kept USING (space, entity, other, entry, class, origin)
    WHERE wanted.tenant IS NULL OR kept.tenant IS NULL
$$;
