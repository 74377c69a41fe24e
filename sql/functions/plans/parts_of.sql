-- An expression that has been checked, and every expression within it.
CREATE OR REPLACE FUNCTION parts_of(p_expressions jsonb[]) RETURNS SETOF jsonb
LANGUAGE sql IMMUTABLE PARALLEL SAFE ROWS 10 AS $$
    SELECT unnest(p_expressions)
    UNION ALL
    SELECT jsonb_path_query(e, 'strict $.** ? (exists (@.args)).args[*]') FROM unnest(p_expressions) e
$$;
