-- What a memory was derived from, as far as the reader's grant reaches. A source can lie in any space.
CREATE OR REPLACE FUNCTION readable_sources(p_reader identity, p_memory standing) RETURNS uuid[]
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN ARRAY(
        SELECT source FROM unnest(p_memory.derived_from) source
        WHERE (SELECT may_read(p_reader, s) FROM standing s WHERE s.tenant = p_memory.tenant AND s.id = source));
END
$$;
