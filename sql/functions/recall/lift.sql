-- Raises these memories to at least the given evidence, credits the gain to a channel, and sorts again. One that was
-- no candidate joins if it is eligible and current.
CREATE OR REPLACE FUNCTION lift(
    p_scope scope, p_query query, p_candidates candidate[], p_channel text, p_ids uuid[], p_evidence float8[]
) RETURNS candidate[] LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF p_ids IS NULL THEN
        RETURN p_candidates;
    END IF;
    RETURN ARRAY(
        SELECT ROW(id, evidence, factor, superseded, relevant, CASE
            WHEN gain > 0 AND p_query.explain THEN coalesce(channels, '{}') || jsonb_build_object(
                p_channel, gain + coalesce((channels -> p_channel)::float8, 0))
            ELSE channels END)::candidate
        FROM (
            SELECT id, c.ordinality, c.channels, greatest(c.evidence, raised.evidence) AS evidence,
                raised.evidence - coalesce(c.evidence, 0) AS gain,
                coalesce(c.superseded, false) AS superseded, coalesce(c.relevant, false) AS relevant,
                coalesce(c.factor, (
                    SELECT factor_of(s.weight, s.origin, s.label, heeds(p_query, 'trust'))
                    FROM eligible_memory(p_scope, p_query.filter, raised.id) s
                    WHERE s.successor IS NULL OR current_version(p_scope, s.successor) IS NULL)) AS factor
            FROM unnest(p_candidates) WITH ORDINALITY c
            FULL JOIN (
                SELECT id, max(evidence) AS evidence FROM unnest(p_ids, p_evidence) given (id, evidence) GROUP BY id
            ) raised USING (id) OFFSET 0) merged
        WHERE factor IS NOT NULL
        ORDER BY score_of(evidence, factor) DESC, ordinality, id);
END
$$;
