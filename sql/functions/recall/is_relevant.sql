-- Whether a memory bears on the query at all, however it compares with the others.
CREATE OR REPLACE FUNCTION is_relevant(p_similarity float8, p_share_of_words float8) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT coalesce(p_similarity, 0.28) / 0.42 + coalesce(p_share_of_words, 0) / 0.8 >= 1
$$;
