-- BM25 for each memory of a pool, and the same with each term taken from the memory or, at a discount, from a turn
-- near it: a reply seldom repeats the words of what it answers. Scores are divided by the root of the query's total
-- IDF, which keeps long and short queries on the scale of the other channels.
-- `complete` is what a memory with every term would score, those that no memory has included. If one does have all of
-- five or more, the query is `quoted` from it.
CREATE OR REPLACE FUNCTION match_words(
    p_pool pool, p_query query, p_norms norms,
    OUT own float8[], OUT nearby float8[], OUT complete float8, OUT quoted boolean
) LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_terms constant integer[] := CASE
        WHEN p_norms.frequencies IS NULL THEN telling_terms(p_pool.speakers, p_query.terms) ELSE p_query.terms END;
    v_any constant sparsevec := term_vector(v_terms);
    v_threads constant bigint[] := p_pool.threads;  -- in a variable, an array with nulls has random access
    v_row record;
BEGIN
    own := array_fill(0::float8, ARRAY[coalesce(cardinality(p_pool.ids), 0)]);
    nearby := own;
    quoted := false;
    FOR v_row IN
        WITH matched AS MATERIALIZED (
            SELECT * FROM (SELECT generate_subscripts(p_pool.ids, 1) AS slot, unnest(p_pool.terms) AS terms) pooled
            WHERE inner_product(terms, v_any) > 0
        ), posting AS MATERIALIZED (
            SELECT term.id AS term, found.slot, found.occurrences
            FROM unnest(v_terms) term (id),
                LATERAL (SELECT term_vector(ARRAY[term.id]) AS unit OFFSET 0) one,
                LATERAL (
                    SELECT slot, inner_product(terms, one.unit) AS occurrences FROM matched
                    WHERE inner_product(terms, one.unit) > 0 OFFSET 0) found
        ), rarity AS MATERIALIZED (
            SELECT term, idf(
                greatest(count(*), p_norms.frequencies[array_position(p_query.terms, term)]), p_norms.memories) AS idf
            FROM posting GROUP BY term
        ), scored AS (
            SELECT slot, term, idf * saturation(occurrences, p_pool.lengths[slot] / p_norms.length) AS score,
                v_threads[slot] AS thread, CASE WHEN p_pool.asks[slot] THEN 0.95::float8 ELSE 0.45 END AS reply_share
            FROM posting JOIN rarity USING (term) OFFSET 0
        ), credit AS (
            SELECT slot + step AS slot, max(score) FILTER (WHERE step = 0) AS own,
                max(score * CASE step WHEN 0 THEN 1 WHEN 1 THEN reply_share WHEN 2 THEN 0.6 ELSE 0.42 END) AS best
            FROM scored, generate_series(-2, 2) step
            WHERE step = 0 OR v_threads[slot + step] = thread
            GROUP BY slot + step, term
        )
        SELECT slot, coalesce(sum(credit.own), 0) AS own, sum(best) AS best, count(credit.own) AS matches,
            (SELECT sqrt(sum(idf)) FROM rarity) AS root, (SELECT count(*) FROM rarity) AS known
        FROM credit GROUP BY slot
    LOOP
        own[v_row.slot] := v_row.own / v_row.root;
        nearby[v_row.slot] := (v_row.best - v_row.own) / v_row.root;
        quoted := quoted OR v_row.matches >= greatest(cardinality(v_terms), 5);
    END LOOP;
    IF FOUND THEN
        complete := v_row.root + (cardinality(v_terms) - v_row.known) * idf(0, p_norms.memories) / v_row.root;
    END IF;
END
$$;
