-- The row by which a step says that it hit a budget, if it did.
CREATE OR REPLACE FUNCTION cut_by(p_budget text, p_hit boolean) RETURNS SETOF edge
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT NULL, NULL, NULL::numeric, NULL::numeric, NULL::jsonb, NULL::numeric, NULL::numeric, p_budget WHERE p_hit
$$;
