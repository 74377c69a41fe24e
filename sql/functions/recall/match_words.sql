-- BM25 for each memory of a pool, and the same with each term taken from the memory or, at a discount, from a turn
-- near it: a reply seldom repeats the words of what it answers. Scores are divided by the root of the query's total
-- IDF, which keeps long and short queries on the scale of the other channels.
-- `complete` is what a memory with every term would score, those that no memory has included.
CREATE OR REPLACE FUNCTION match_words(
    p_pool pool, p_query query, p_norms norms, OUT own float8[], OUT nearby float8[], OUT complete float8
) LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_any constant sparsevec := term_vector(p_query.terms);
    v_row record;
BEGIN
    own := array_fill(0::float8, ARRAY[cardinality(p_pool.ids)]);
    nearby := own;
    FOR v_row IN
        WITH matched AS MATERIALIZED (
            SELECT * FROM (SELECT generate_subscripts(p_pool.ids, 1) AS slot, unnest(p_pool.terms) AS terms) pooled
            WHERE inner_product(terms, v_any) > 0
        ), posting AS MATERIALIZED (
            SELECT term.n::integer, found.slot, found.occurrences
            FROM unnest(p_query.terms) WITH ORDINALITY term (id, n),
                LATERAL (SELECT term_vector(ARRAY[term.id]) AS unit OFFSET 0) one,
                LATERAL (
                    SELECT slot, inner_product(terms, one.unit) AS occurrences FROM matched
                    WHERE inner_product(terms, one.unit) > 0 OFFSET 0) found
        ), rarity AS MATERIALIZED (
            SELECT n, idf(greatest(count(*), p_norms.frequencies[n]), p_norms.memories) AS idf FROM posting GROUP BY n
        ), credit AS (
            SELECT p.slot + near.step AS slot, max(bm25.score * near.share) AS best,
                max(bm25.score) FILTER (WHERE near.step = 0) AS own
            FROM posting p JOIN rarity r USING (n),
                LATERAL (SELECT r.idf * saturation(p.occurrences, p_pool.lengths[p.slot] / p_norms.length) AS score) bm25,
                LATERAL (VALUES (0, 1::float8), (-2, 0.4), (-1, 0.45), (2, 0.6),
                    (1, CASE WHEN p_pool.asks[p.slot] THEN 0.95 ELSE 0.45 END)) near (step, share)
            WHERE near.step = 0 OR p_pool.threads[p.slot + near.step] = p_pool.threads[p.slot]
            GROUP BY p.slot + near.step, p.n
        )
        SELECT slot, coalesce(sum(credit.own), 0) AS own, sum(best) AS best,
            (SELECT sqrt(sum(idf)) FROM rarity) AS root, (SELECT count(*) FROM rarity) AS known
        FROM credit GROUP BY slot
    LOOP
        own[v_row.slot] := v_row.own / v_row.root;
        nearby[v_row.slot] := (v_row.best - v_row.own) / v_row.root;
    END LOOP;
    IF FOUND THEN
        complete := v_row.root + (cardinality(p_query.terms) - v_row.known) * idf(0, p_norms.memories) / v_row.root;
    END IF;
END
$$;
