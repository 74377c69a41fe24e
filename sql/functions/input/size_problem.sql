-- Too much is a refusal of its own; too little is a problem for the caller to report.
CREATE OR REPLACE FUNCTION size_problem(p_size integer, p_least jsonb, p_most jsonb, p_name text, p_unit text)
RETURNS text LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF p_size > p_most::integer THEN
        PERFORM refuse('too_large', format('%s has %s %s, and the limit is %s', p_name, p_size, p_unit, p_most),
            jsonb_build_object('field', p_name));
    ELSIF p_size < p_least::integer THEN
        RETURN CASE p_size WHEN 0 THEN 'must not be empty' ELSE format('needs at least %s %s', p_least, p_unit) END;
    END IF;
    RETURN NULL;
END
$$;
