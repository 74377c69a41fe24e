CREATE OR REPLACE FUNCTION is_aggregate(p_expression jsonb) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT coalesce(p_expression ->> 'op' IN ('count', 'sum', 'avg', 'min', 'max', 'collect'), false)
$$;
