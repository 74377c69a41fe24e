-- Sums the channels and keeps the best: p_limit, and one more for each superseded memory that may be among them.
-- The coefficients are those of a softmax fit, rounded, so a sum reads as log odds.
CREATE OR REPLACE FUNCTION fuse(p_pool pool, p_query query, p_norms norms, p_limit integer) RETURNS candidate[]
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_words constant record := match_words(p_pool, p_query, p_norms);
    v_own constant float8[] := v_words.own;
    v_nearby constant float8[] := v_words.nearby;
    v_usual constant float8 := p_norms.similarity;
    v_by_words constant float8 := 2.1 * heeds(p_query, 'words')::integer;
    v_by_meaning constant float8 := heeds(p_query, 'meaning')::integer / (1 - v_usual);
    v_by_context constant float8 := heeds(p_query, 'context')::integer;
    v_superseded constant integer := cardinality(array_positions(p_pool.superseded, true));
BEGIN
    RETURN ARRAY(
        SELECT ROW(
            p_pool.ids[slot], evidence, p_pool.factors[slot], p_pool.superseded[slot],
            coalesce(is_relevant(p_pool.similarities[slot], v_own[slot] / v_words.complete, identifier > 0), false),
            CASE WHEN p_query.explain THEN jsonb_build_object(
                'words', words, 'meaning', meaning, 'context', context, 'identifier', identifier,
                'speaker', speaker, 'time', timing, 'procedure', steps, 'substance', substance) END)::candidate
        FROM (
            SELECT *, words + meaning + context + identifier + speaker + timing + steps + substance AS evidence
            FROM (
                SELECT
                    slot,
                    v_by_words * v_own[slot] AS words,
                    v_by_meaning * 4.3 * coalesce(p_pool.similarities[slot] - v_usual, 0) AS meaning,
                    v_by_context * (v_by_words * v_nearby[slot] + v_by_meaning
                        * meaning_nearby(p_pool.threads, p_pool.similarities, p_pool.asks, slot, v_usual)) AS context,
                    coalesce(p_pool.identifier[slot], 0) AS identifier,
                    coalesce(p_pool.speaker[slot], 0) AS speaker,
                    coalesce(p_pool.timing[slot], 0) AS timing,
                    coalesce(p_pool.steps[slot], 0) AS steps,
                    coalesce(p_pool.substance[slot], 0) AS substance
                FROM generate_subscripts(p_pool.ids, 1) slot OFFSET 0) channel
            OFFSET 0) summed
        ORDER BY score_of(evidence, p_pool.factors[slot]) DESC, slot DESC
        LIMIT p_limit + v_superseded);
END
$$;
