-- The evidence that a memory lends to others. One that is doubted lends less, and a heavy one no more.
CREATE OR REPLACE FUNCTION passed_on(p_evidence float8, p_factor float8) RETURNS float8
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT least(p_evidence, p_evidence * least(p_factor, 1))
$$;
