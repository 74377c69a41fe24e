CREATE OR REPLACE FUNCTION distinct_in_order(p_items anyarray) RETURNS anyarray
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT ARRAY(SELECT item FROM unnest(p_items) WITH ORDINALITY u (item, n) GROUP BY item ORDER BY min(n))
$$;
