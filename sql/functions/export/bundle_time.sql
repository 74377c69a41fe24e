-- A time that has been made infinite must not stop the export that would show it.
CREATE OR REPLACE FUNCTION bundle_time(p_time timestamptz) RETURNS text
LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT trunc(extract(epoch FROM p_time) * 1000000)::text
$$;
