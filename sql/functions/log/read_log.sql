CREATE OR REPLACE FUNCTION amber.read_log(tenant text, start bigint DEFAULT 0, count integer DEFAULT 1000)
RETURNS TABLE (
    index bigint, id uuid, envelope text, signature bytea, body text, verdict text, notary_signature bytea
)
LANGUAGE sql STABLE SECURITY DEFINER AS $$
    SELECT l.index, l.entry, e.envelope, e.signature, e.body, e.verdict, e.notary_signature
    FROM leaf l LEFT JOIN LATERAL (SELECT * FROM entry e WHERE e.tenant = $1 AND e.id = l.entry OFFSET 0) e ON true
    WHERE l.tenant = $1 AND l.index >= $2 AND l.index < $2 + $3
    ORDER BY l.index
$$;

COMMENT ON FUNCTION amber.read_log IS 'Sealed entries in the order of the log. They hold digests, and no content.';
GRANT EXECUTE ON FUNCTION amber.read_log TO amber_auditor;
