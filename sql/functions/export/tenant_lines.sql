-- One tenant's part of a bundle (docs/formats/bundle.md). It is one statement, and so one snapshot.
CREATE OR REPLACE FUNCTION tenant_lines(p_tenant text, p_content boolean) RETURNS SETOF text
LANGUAGE sql STABLE AS $$
    SELECT bundle_line('tenant', bundle_text(p_tenant))
    UNION ALL
    SELECT ledger_lines(p_tenant)
    UNION ALL
    SELECT authority_lines(p_tenant)
    UNION ALL
    (SELECT bundle_line('attachment', entry::text,
        CASE WHEN p_content THEN bundle_line(hex(salt), bundle_text(fields::text))
            ELSE hex(digest_of('attachment', salt || utf8(fields::text))) END)
    FROM attachment WHERE tenant = p_tenant ORDER BY entry)
    UNION ALL
    SELECT memory_lines(p_tenant, p_content)
$$;
