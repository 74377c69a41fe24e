CREATE OR REPLACE FUNCTION attachment_fault(p_tenant text) RETURNS fault
LANGUAGE sql STABLE SET enable_seqscan = on AS $$
    SELECT null::bigint, 'attachment_mismatch', id, null::uuid,
        'the private fields kept for it are not those that were signed'
    FROM (
        SELECT entry, CASE WHEN length(salt) = 16 THEN hex(digest_of('attachment', salt || utf8(fields::text)))
            ELSE '' END
        FROM attachment WHERE tenant = p_tenant
        UNION ALL
        SELECT id, json_or_null(body) ->> 'private' FROM entry
        WHERE tenant = p_tenant AND refusal IS NULL
            AND operation = ANY (ARRAY(SELECT name FROM operation WHERE keeps_private))
    ) both_sides (id, digest)
    GROUP BY id, digest HAVING count(digest) = 1 ORDER BY id LIMIT 1
$$;
