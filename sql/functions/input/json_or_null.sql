-- For stored text that may have been tampered with.
CREATE OR REPLACE FUNCTION json_or_null(p_text text) RETURNS jsonb
LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT CASE WHEN pg_input_is_valid(p_text, 'jsonb') THEN p_text::jsonb END
$$;
