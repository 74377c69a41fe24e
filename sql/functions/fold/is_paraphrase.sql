-- Whether two texts say the same, given their affinity, cosine and share of words, and the larger's number of words.
--   * The longer the text, the more it must share: two long passages on one subject each have much of their own.
--   * Records from one template are different facts: their figures differ, or their meanings are further apart than
--     their wording.
CREATE OR REPLACE FUNCTION is_paraphrase(
    p_affinity float8, p_cosine float8, p_wording float8, p_size integer, p_figures_differ boolean
) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT p_affinity >= 1.3 AND p_wording >= least(p_size / 100::float8, 0.45)
        AND p_cosine >= greatest(0.65, least(0.45 + p_wording / 2, 0.9)) AND NOT (p_figures_differ AND p_wording >= 0.5)
$$;
