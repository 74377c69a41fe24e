CREATE OR REPLACE FUNCTION read_text(p_bytes bytea, p_name text) RETURNS text
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN convert_from(p_bytes, 'UTF8');
EXCEPTION WHEN character_not_in_repertoire THEN
    PERFORM refuse('bad_text', p_name);
END
$$;
