-- An entity's id. Spellings that differ only in case, width, spacing or a leading "the" are one entity.
CREATE OR REPLACE FUNCTION entity_key(p_name text) RETURNS text
LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE AS $$
DECLARE
    v_key text := lower(normalize(p_name, NFKC) COLLATE pg_c_utf8);
BEGIN
    IF v_key COLLATE pg_c_utf8 ~ '\s' THEN
        v_key := regexp_replace(btrim(regexp_replace(v_key COLLATE pg_c_utf8, '\s+', ' ', 'g')), '^(?:the )+', '');
    END IF;
    RETURN rtrim(left(v_key, 200));
END
$$;
