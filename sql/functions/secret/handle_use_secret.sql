-- The handle, and so the value, is had only once the use is on record.
CREATE OR REPLACE FUNCTION handle_use_secret(p_req request) RETURNS reply
LANGUAGE sql AS $$
    SELECT secret_fact(live_version_of(p_req)), null::jsonb
$$;
