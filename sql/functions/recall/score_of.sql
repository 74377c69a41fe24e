-- Evidence as a positive score, so that a factor above 1 always helps. A good match has about 1.
CREATE OR REPLACE FUNCTION score_of(p_evidence float8, p_factor float8) RETURNS float8
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT p_factor * (p_evidence + sqrt(p_evidence * p_evidence + 1)) / 16
$$;
