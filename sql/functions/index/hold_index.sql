-- One transaction at a time files a tenant's memories. Saves and recalls never take this lock.
CREATE OR REPLACE FUNCTION hold_index(p_tenant text) RETURNS void
LANGUAGE sql AS $$
    SELECT pg_advisory_xact_lock(hashtextextended('amber index ' || p_tenant, 0))
$$;
