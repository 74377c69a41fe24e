-- The last version of a memory that this reader can see, or null. A correction that is hidden from the reader,
-- withheld, or later than as_of hides nothing.
CREATE OR REPLACE FUNCTION current_version(p_scope scope, p_id uuid) RETURNS uuid
LANGUAGE sql STABLE AS $$
    WITH RECURSIVE line AS (
        SELECT null::uuid AS id, p_id AS successor, false AS visible, 0 AS step
        UNION ALL
        SELECT next.id, next.successor, next.visible, line.step + 1 FROM line, LATERAL (
            SELECT s.id, s.successor, in_scope(p_scope, s) AS visible
            FROM standing s WHERE s.tenant = p_scope.tenant AND s.id = line.successor OFFSET 0) next
        WHERE line.step < 1000000  -- only a damaged projection can loop
    )
    SELECT id FROM line WHERE visible ORDER BY step DESC LIMIT 1
$$;
