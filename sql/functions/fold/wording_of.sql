CREATE OR REPLACE FUNCTION wording_of(p_tenant text, p_memory uuid, p_text text, p_reading reading) RETURNS wording
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
    v_words constant text[] := clause_words(p_reading.words, 1, cardinality(p_reading.words), 0);
    v_figures text[] := '{}';
BEGIN
    IF p_text COLLATE "C" ~ '[0-9]' THEN
        v_figures := ARRAY(SELECT w FROM unnest(v_words) w WHERE w COLLATE "C" ~ '[0-9]' LIMIT 12);
    END IF;
    RETURN ROW(copy_key(p_text), p_memory, p_tenant, sketch_of(v_words), v_figures)::wording;
END
$$;
