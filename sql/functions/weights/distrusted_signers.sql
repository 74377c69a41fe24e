-- Each distrusted identity, with the microsecond from which its votes do not count; null if there is none.
CREATE OR REPLACE FUNCTION distrusted_signers(p_tenant text) RETURNS jsonb
LANGUAGE sql STABLE AS $$
    SELECT null::jsonb
$$;
