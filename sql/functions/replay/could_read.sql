CREATE OR REPLACE FUNCTION could_read(p_identity identity, p_memory replayed) RETURNS boolean
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_standing standing;
BEGIN
    v_standing.class := p_memory.class;
    v_standing.space := p_memory.space;
    RETURN may_read(p_identity, v_standing) IS TRUE;
END
$$;
