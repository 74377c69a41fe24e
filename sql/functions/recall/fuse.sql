-- Sums the channels and keeps the best: p_limit, and one more for each superseded memory that may be among them.
-- The coefficients are those of a softmax fit, rounded, so a sum reads as log odds.
CREATE OR REPLACE FUNCTION fuse(p_pool pool, p_query query, p_norms norms, p_limit integer) RETURNS candidate[]
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_words constant record := match_words(p_pool, p_query, p_norms);
    v_own constant float8[] := v_words.own;
    v_nearby constant float8[] := v_words.nearby;
    v_measured constant float8[] := p_pool.similarities;
    v_explained constant jsonb[] := p_pool.explained;
    v_usual constant float8 := p_norms.similarity;
    v_similarities constant float8[] := array_replace(p_pool.similarities, NULL, v_usual);
    v_threads constant bigint[] := CASE WHEN heeds(p_query, 'context') THEN p_pool.threads END;
    v_by_words constant float8 := 2.1 * heeds(p_query, 'words')::integer;
    v_by_nearby constant float8 := v_by_words * CASE
        WHEN NOT heeds(p_query, 'context') THEN 0 WHEN v_words.quoted THEN 0.5 ELSE 1 END;
    v_by_meaning constant float8 := 4.3 * heeds(p_query, 'meaning')::integer / greatest(1 - v_usual, 0.05);
BEGIN
    RETURN ARRAY(
        SELECT ROW(
            p_pool.ids[slot], evidence, p_pool.factors[slot], p_pool.superseded[slot],
            coalesce(is_relevant(v_measured[slot], v_own[slot] / v_words.complete), false),
            CASE WHEN p_query.explain THEN v_explained[slot] || jsonb_build_object(
                'words', words, 'meaning', meaning, 'context', evidence - words - meaning - p_pool.cued[slot]) END
        )::candidate
        FROM (
            SELECT slot, evidence
            FROM (
                SELECT slot, p_pool.cued[slot] + v_by_words * v_own[slot] + v_by_nearby * v_nearby[slot]
                    + v_by_meaning * (v_similarities[slot] - v_usual
                        + meaning_nearby(v_threads, v_similarities, p_pool.asks, slot, v_usual)) AS evidence
                FROM (SELECT generate_subscripts(p_pool.ids, 1) AS slot) pooled OFFSET 0) summed
            ORDER BY score_of(evidence, p_pool.factors[slot]) DESC, slot DESC
            LIMIT p_limit + cardinality(array_positions(p_pool.superseded, true))) best,
            LATERAL (SELECT v_by_words * v_own[slot] AS words,
                v_by_meaning * (v_similarities[slot] - v_usual) AS meaning) own);
END
$$;
