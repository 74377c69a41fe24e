-- A term's dimension in a sparse vector. With a billion of them, two terms of one space hardly ever share one.
CREATE OR REPLACE FUNCTION term_id(p_term text) RETURNS integer
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT (abs(hashtextextended(p_term COLLATE "C", 0) % 1000000000) + 1)::integer
$$;
