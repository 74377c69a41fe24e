-- Takes whichever waiting entries have committed, so one that commits late is sealed late and never lost. The lock
-- makes housekeepers take turns; writers do not touch it.
CREATE OR REPLACE FUNCTION amber.seal(tenant text, count integer) RETURNS integer
LANGUAGE plpgsql SECURITY DEFINER AS $$
DECLARE
    v_size bigint;
    v_sealed integer;
BEGIN
    PERFORM pg_advisory_xact_lock(lock_key(tenant, ' log'));
    v_size := log_size(tenant);
    WITH taken AS (
        DELETE FROM unsealed u
        WHERE u.tenant = $1 AND (u.position, u.entry) <= (
            SELECT w.position, w.entry
            FROM (SELECT * FROM unsealed w WHERE w.tenant = $1 ORDER BY w.position, w.entry LIMIT $2) w
            ORDER BY w.position DESC, w.entry DESC LIMIT 1)
        RETURNING u.position, u.entry
    )
    INSERT INTO leaf (tenant, index, entry, hash)
    SELECT $1, v_size + row_number() OVER (ORDER BY t.position, t.entry) - 1, t.entry, coalesce((
        SELECT entry_leaf(e.envelope, e.signature, e.verdict, e.notary_signature)
        FROM entry e WHERE e.tenant = $1 AND e.id = t.entry), '')  -- a missing entry is for the caller to notice
    FROM taken t;
    GET DIAGNOSTICS v_sealed = ROW_COUNT;
    PERFORM store_subtrees(tenant, v_size, v_size + v_sealed);
    RETURN v_sealed;
END
$$;

COMMENT ON FUNCTION amber.seal IS
'Housekeeper: places up to count waiting entries in the tree. Check them, then commit.';
GRANT EXECUTE ON FUNCTION amber.seal TO amber_housekeeper;
