-- A bit for each of a vector's first 512 dimensions, so that one index serves every model.
CREATE OR REPLACE FUNCTION signs_of(p_vector halfvec) RETURNS bit
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT binary_quantize(p_vector)::bit(512)
$$;
