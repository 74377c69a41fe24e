CREATE OR REPLACE FUNCTION amber.export_plan(content boolean, OUT first_line text, OUT tenants text[])
LANGUAGE sql STABLE SECURITY DEFINER AS $$
    SELECT
        (SELECT bundle_line(
            'amber-bundle', '1', (SELECT id::text FROM brain), (SELECT hex(master_key) FROM brain),
            CASE WHEN content THEN 'content' ELSE 'no-content' END)),
        array(SELECT name COLLATE "C" FROM stored_tenants() name UNION SELECT amber.tenants() ORDER BY 1)
$$;

COMMENT ON FUNCTION amber.export_plan IS 'A bundle''s first line, and the tenants whose lines follow it.';
GRANT EXECUTE ON FUNCTION amber.export_plan TO amber_auditor;
