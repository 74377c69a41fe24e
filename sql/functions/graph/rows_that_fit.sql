-- The first rows that between them show no more than p_most events, and those events.
CREATE OR REPLACE FUNCTION rows_that_fit(p_rows jsonb[], p_most integer, OUT rows jsonb[], OUT shown uuid[])
LANGUAGE sql IMMUTABLE AS $$
    WITH event AS (
        SELECT id::uuid, min(n) AS first
        FROM unnest(p_rows) WITH ORDINALITY x (r, n), jsonb_array_elements_text(r -> 'shown') id
        GROUP BY id
    ),

    fitting AS (
        SELECT coalesce((SELECT first - 1 FROM event ORDER BY first OFFSET p_most LIMIT 1), cardinality(p_rows)) AS n)

    SELECT p_rows[:n], ARRAY(SELECT id FROM event WHERE first <= n ORDER BY first, id) FROM fitting
$$;
