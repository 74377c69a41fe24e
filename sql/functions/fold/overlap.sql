-- The share of the larger sketch's words that both hold, less what chance would give. A text counts as at least
-- p_least words long: in a short one, the word that differs is the fact.
CREATE OR REPLACE FUNCTION overlap(p_a bit, p_b bit, p_least integer) RETURNS float8
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT (bit_count(p_a & p_b) - bit_count(p_a) * bit_count(p_b) / 1024::float8)
        / greatest(greatest(bit_count(p_a), bit_count(p_b)) - bit_count(p_a) * bit_count(p_b) / 1024::float8, p_least)
$$;
