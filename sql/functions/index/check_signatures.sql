-- A memory that waits, for the housekeeper or for new vectors, may still have its old signatures.
CREATE OR REPLACE FUNCTION check_signatures(p_tenant text) RETURNS TABLE (subject text, detail text)
LANGUAGE sql STABLE AS $$
    SELECT memory::text, 'the index of vectors does not have it as it is'
    FROM (
        SELECT memory FROM (
            SELECT e.* FROM large_space large
            JOIN standing s ON s.tenant = p_tenant AND s.space = large.space, expected_signatures(p_tenant, s.id) e
            WHERE large.tenant = p_tenant AND large.linked) expected
        FULL JOIN (SELECT * FROM signature WHERE tenant = p_tenant) kept USING (memory, class, n, space, signs)
        WHERE expected.tenant IS NULL OR kept.tenant IS NULL
        EXCEPT SELECT memory FROM unfiled WHERE tenant = p_tenant
        EXCEPT SELECT memory FROM unlinked WHERE tenant = p_tenant
        EXCEPT SELECT memory FROM unembedded WHERE tenant = p_tenant) differing
$$;
