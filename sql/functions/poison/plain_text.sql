-- Text as a reader takes it in: wide and styled letters made ordinary, invisible characters and curls taken out.
CREATE OR REPLACE FUNCTION plain_text(p_text text) RETURNS text
LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE AS $$
BEGIN
    IF octet_length(p_text) = length(p_text) THEN
        RETURN p_text;
    END IF;
    -- In pieces, since normalize takes quadratic time over a run of marks.
    RETURN translate(CASE WHEN length(p_text) <= 500 THEN normalize(p_text, NFKC) ELSE (
        SELECT string_agg(normalize(substr(p_text, start, 500), NFKC), '' ORDER BY start)
        FROM generate_series(1, length(p_text), 500) start
    ) END, U&'\2018\2019\201C\201D\3002\00AD\200B\200C\200D\200E\200F\2060\FEFF', '''''"".');
END
$$;
