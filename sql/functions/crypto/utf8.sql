CREATE OR REPLACE FUNCTION utf8(p_text text) RETURNS bytea
LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT convert_to(p_text, 'UTF8')
$$;
