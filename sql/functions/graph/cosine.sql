-- Stored vectors have unit length, to the three or four digits that half precision keeps.
CREATE OR REPLACE FUNCTION cosine(p_one halfvec, p_other halfvec) RETURNS numeric
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT round(inner_product(p_one, p_other)::numeric, 3)
$$;
