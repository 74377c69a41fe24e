-- What a weight does to a score. The root keeps the heaviest memory from answering every question.
CREATE OR REPLACE FUNCTION weight_factor(p_weight integer) RETURNS double precision
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT sqrt(p_weight / 1000::float8)
$$;
