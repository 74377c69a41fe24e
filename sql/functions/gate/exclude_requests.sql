-- Waits for the identity's open requests (for the notary: everyone's), ends those that stay open, and keeps new ones
-- out until this transaction ends.
CREATE OR REPLACE FUNCTION exclude_requests(p_tenant text, p_identity text) RETURNS void
LANGUAGE plpgsql SET lock_timeout = '2s' AS $$
DECLARE
    v_key constant bigint := lock_key(p_tenant, p_identity);
BEGIN
    FOR v_attempt IN 1..5 LOOP
        BEGIN
            PERFORM pg_advisory_xact_lock(v_key);
            RETURN;
        EXCEPTION WHEN lock_not_available THEN
            PERFORM pg_terminate_backend(pid) FROM pg_locks
            WHERE locktype = 'advisory' AND objsubid = 1 AND (classid::bigint << 32 | objid::bigint) = v_key
                AND granted AND pid <> pg_backend_pid()
                AND database = (SELECT oid FROM pg_database WHERE datname = current_database());
        END;
    END LOOP;
    PERFORM refuse('contention');
EXCEPTION WHEN insufficient_privilege THEN
    PERFORM refuse('contention', 'a session that Amber may not end holds a request open');
END
$$;
