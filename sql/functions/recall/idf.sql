CREATE OR REPLACE FUNCTION idf(p_frequency float8, p_memories float8) RETURNS float8
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT ln((p_memories + 1) / (p_frequency + 0.5))
$$;
