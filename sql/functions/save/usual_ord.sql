-- A memory's place in the order of saving, unless its fact gives another.
CREATE OR REPLACE FUNCTION usual_ord(p_time timestamptz, p_item integer) RETURNS bigint
LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT micros(p_time) * 1000 + p_item
$$;
