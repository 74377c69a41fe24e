CREATE OR REPLACE FUNCTION vectors_of(p_walk walk, p_ids uuid[]) RETURNS SETOF memory_vector
LANGUAGE plpgsql STABLE SET enable_nestloop = on AS $$
BEGIN
    RETURN QUERY SELECT v.* FROM unnest(p_walk.sides) s, vectors_in(s.scope, p_ids) v;
END
$$;
