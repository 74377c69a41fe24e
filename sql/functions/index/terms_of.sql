-- What words are indexed and searched by, with repeats: stems, and for unspaced scripts each character and each pair.
-- None of those scripts comes before U+0E00, which spares most words the pattern.
CREATE OR REPLACE FUNCTION terms_of(p_words text[]) RETURNS TABLE (term text)
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT stem_of(w.word)
    FROM unnest(p_words) AS w (word)
    WHERE ascii(w.word) < 3584 OR w.word COLLATE pg_c_utf8 !~ unspaced_run()
    UNION ALL
    SELECT gram.term
    FROM unnest(p_words) AS w (word)
    CROSS JOIN LATERAL (
        SELECT c.letter, lead(c.letter) OVER () AS following
        FROM string_to_table(w.word, NULL) AS c (letter)
    ) AS c
    CROSS JOIN LATERAL (VALUES (c.letter), (c.letter || c.following)) AS gram (term)
    WHERE ascii(w.word) >= 3584 AND w.word COLLATE pg_c_utf8 ~ unspaced_run()
$$;
