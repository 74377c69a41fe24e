-- What a memory is filed under: its terms, its day and its month.
CREATE OR REPLACE FUNCTION keys_of(p_cue cue, p_at timestamptz) RETURNS tsvector
LANGUAGE sql STABLE AS $$
    SELECT array_to_tsvector(keys_for(p_cue.tenant, p_cue.space, terms_in(p_cue.terms) || ARRAY[
        term_id(to_char(p_at AT TIME ZONE 'UTC', '#YYYY-MM-DD')),
        term_id(to_char(p_at AT TIME ZONE 'UTC', '#YYYY-MM'))]))
$$;
