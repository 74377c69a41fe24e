-- Whether a reader of this origin could save the memory again as more trusted, or as less secret.
CREATE OR REPLACE FUNCTION could_gain(p_reader origin, p_origin origin, p_class classification) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT p_origin < p_reader OR p_class > 'internal'
$$;
