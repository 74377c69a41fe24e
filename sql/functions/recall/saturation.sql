-- BM25's term frequency with k1 = 1.2 and b = 0.5. A document among short notes is not punished without end.
CREATE OR REPLACE FUNCTION saturation(p_occurrences float8, p_relative_length float8) RETURNS float8
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT 2.2 * p_occurrences / (p_occurrences + 0.6 + 0.6 * least(p_relative_length, 4))
$$;
