-- Only a reviewer can restore trust, so a dump of the database must never yield a reviewer's key.
CREATE OR REPLACE FUNCTION check_custody(p_tenant text, p_name text) RETURNS void
LANGUAGE sql AS $$
    SELECT refuse('custodial_reviewer', p_name) FROM identity
    WHERE tenant = p_tenant AND name = p_name AND login IS NOT NULL AND 'review' = ANY (operations)
$$;
