-- A pattern for scripts that do not set each word apart: Thai, Lao, Tibetan, Burmese, Khmer, kana, Han, and Hangul,
-- which joins particles to its words.
CREATE OR REPLACE FUNCTION unspaced_run() RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT '[\u0e00-\u109f\u1780-\u17d3\u3041-\u30ff\u3400-\u9fff\uac00-\ud7a3\U00020000-\U000323af]+'
$$;
