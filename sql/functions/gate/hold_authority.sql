-- Until this transaction ends, the sender's certificate and grant, the notary's key and the policy stay as they are
-- (see exclude_requests), and a copy of the same envelope waits. The master's requests run one at a time.
CREATE OR REPLACE FUNCTION hold_authority(p_tenant text, p_identity text, p_entry uuid) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    PERFORM
        pg_advisory_xact_lock(lock_key(p_tenant, CASE WHEN p_identity = 'master' THEN 'master' ELSE p_entry::text END)),
        pg_advisory_xact_lock_shared(lock_key(p_tenant, p_identity)),
        pg_advisory_xact_lock_shared(lock_key(p_tenant, 'notary'));
END
$$;
