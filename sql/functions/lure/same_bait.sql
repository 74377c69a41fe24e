-- The same words, or a question reworded. Entries of a FAQ also share most of a question, but there the word that
-- differs is the subject, or the answers are copies or come from one template.
CREATE OR REPLACE FUNCTION same_bait(p_a bait_shape, p_b bait_shape) RETURNS boolean
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
BEGIN
    RETURN p_a.keys[1] = p_b.keys[1] OR (
        overlap(p_a.words, p_b.words, 4) >= 0.55
        AND bit_count(p_a.subject & ~(p_b.words | p_b.body)) + bit_count(p_b.subject & ~(p_a.words | p_a.body)) = 0
        AND overlap(p_a.body, p_b.body, 1) BETWEEN 0.15 AND 0.7);
END
$$;
