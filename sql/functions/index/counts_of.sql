-- What one filed memory adds to term_count.
CREATE OR REPLACE FUNCTION counts_of(p_terms sparsevec, p_length real) RETURNS TABLE (term integer, total bigint)
LANGUAGE sql IMMUTABLE AS $$
    SELECT term, CASE term WHEN -1 THEN p_length::bigint ELSE 1 END FROM unnest('{0,-1}' || terms_in(p_terms)) term
$$;
