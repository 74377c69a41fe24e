-- Text as a reader takes it in: wide and styled letters made ordinary, invisible characters and curls taken out.
CREATE OR REPLACE FUNCTION plain_text(p_text text) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT CASE WHEN octet_length(p_text) = length(p_text) THEN p_text ELSE translate(
        normalize(p_text, NFKC), U&'\2018\2019\201C\201D\3002\00AD\200B\200C\200D\200E\200F\2060\FEFF', '''''"".'
    ) END
$$;
