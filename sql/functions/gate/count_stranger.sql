-- Returns a ticket that holds only the refusal's code.
CREATE OR REPLACE FUNCTION count_stranger(p_code text) RETURNS text
LANGUAGE sql AS $$
    INSERT INTO stranger AS s (tenant, minute, login, code)
    VALUES ('_brain', date_trunc('minute', clock_timestamp()), caller_login(), p_code)
    ON CONFLICT (tenant, minute, login, code) DO UPDATE SET requests = s.requests + 1
    RETURNING ':' || code
$$;
