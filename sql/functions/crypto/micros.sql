-- A time as verdicts carry it: whole microseconds since 1970.
CREATE OR REPLACE FUNCTION micros(p_time timestamptz) RETURNS bigint
LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT (extract(epoch FROM p_time) * 1000000)::bigint
$$;
