-- A tenant's log in its order: the sealed entries, those that wait, and the first that neither list has.
CREATE OR REPLACE FUNCTION ledger_lines(p_tenant text) RETURNS SETOF text
LANGUAGE sql STABLE AS $$
    SELECT bundle_line('checkpoint', bundle_text(note)) FROM checkpoint WHERE tenant = p_tenant
    UNION ALL
    SELECT bundle_line('discontinuity', size) FROM entry, LATERAL (SELECT json_or_null(body) ->> 'size') s (size)
    WHERE tenant = p_tenant AND identity = 'master' AND operation = 'discontinuity' AND size ~ '^\d{1,18}$'
    UNION ALL
    SELECT bundle_line(
        'entry', listed.index::text, hex(listed.hash), listed.entry::text,
        bundle_text(e.identity), bundle_text(e.operation), bundle_text(e.refusal), bundle_time(e.decided_at),
        hex(e.signature), hex(e.notary_signature),
        bundle_text(e.envelope), bundle_text(e.body), bundle_text(e.verdict))
    FROM (
        (SELECT index, hash, entry FROM leaf WHERE tenant = p_tenant ORDER BY index)
        UNION ALL
        (SELECT null, null, entry FROM unsealed WHERE tenant = p_tenant ORDER BY position, entry)
    ) listed
    LEFT JOIN LATERAL (SELECT * FROM entry WHERE tenant = p_tenant AND id = listed.entry OFFSET 0) e ON true
    UNION ALL
    (SELECT bundle_line('unlisted', id::text) FROM (
        SELECT id FROM entry WHERE tenant = p_tenant
        EXCEPT SELECT entry FROM leaf WHERE tenant = p_tenant
        EXCEPT SELECT entry FROM unsealed WHERE tenant = p_tenant) unlisted
    ORDER BY id LIMIT 1)
$$;
