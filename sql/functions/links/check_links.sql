CREATE OR REPLACE FUNCTION check_links(p_tenant text) RETURNS TABLE (subject text, detail text)
LANGUAGE sql STABLE AS $$
    SELECT id::text, 'a link differs from the ledger'
    FROM expected_links(p_tenant) wanted FULL JOIN (SELECT * FROM link WHERE tenant = p_tenant) kept USING (id)
    WHERE to_jsonb(wanted) IS DISTINCT FROM to_jsonb(kept)
$$;
