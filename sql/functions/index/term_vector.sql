-- Its inner product with a cue's terms counts how often the memory has any of these distinct terms.
CREATE OR REPLACE FUNCTION term_vector(p_terms integer[]) RETURNS sparsevec
LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT ('{' || coalesce(nullif(array_to_string(p_terms, ':1,'), '') || ':1', '') || '}/1000000000')::sparsevec
$$;
