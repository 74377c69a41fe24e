-- The ids of the terms that a cue has.
CREATE OR REPLACE FUNCTION terms_in(p_terms sparsevec) RETURNS integer[]
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
BEGIN
    RETURN ARRAY(
        SELECT split_part(pair, ':', 1)::integer
        FROM string_to_table(substr(split_part(p_terms::text, '}', 1), 2), ',') pair);
END
$$;
