-- Equal for texts that differ only in case, spacing, quotes or closing marks.
CREATE OR REPLACE FUNCTION copy_key(p_text text) RETURNS bigint
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT hashtextextended(btrim(translate(lower(p_text COLLATE pg_c_utf8), E' \n\r\t', ''), '.!"'''), 0)
$$;
