-- Each distrusted identity, with the microsecond from which its votes do not count; null if there is none.
CREATE OR REPLACE FUNCTION distrusted_signers(p_tenant text) RETURNS jsonb
LANGUAGE sql STABLE AS $$
    SELECT jsonb_object_agg(identity, micros(greatest(since, 'epoch'))) FROM distrust WHERE tenant = p_tenant
$$;
