-- The weight that evidence gives, by lane: a function of the set of votes and one finding, not of their order or age.
-- Every term rises with every vote, so a failure never raises a weight. `p_distrusted` maps names to microseconds.
CREATE OR REPLACE FUNCTION weigh_evidence(p_votes vote[], p_finding finding, p_writer text, p_distrusted jsonb)
RETURNS TABLE (outcome integer, consolidation integer, consensus integer, target integer)
LANGUAGE sql STABLE AS $$
    WITH voice AS (
        SELECT sum(value) AS net, external,
            CASE WHEN external THEN 100 WHEN signer = p_writer AND sum(value) > 0 THEN 200 ELSE 400 END AS reach
        FROM unnest(p_votes)
        WHERE (to_jsonb(micros(at)) >= p_distrusted -> signer) IS NOT TRUE
        GROUP BY signer, external
    ), lanes AS (
        SELECT
            coalesce(sum(reach * valence(net) / 1000), 0)::integer AS outcome,
            least(300, 25 * greatest(0, sum(least(net, 8)) FILTER (WHERE net > 0 AND NOT external) - 2))::integer
                AS consolidation,
            consensus_lift(p_finding.supporters, p_finding.opponents, p_distrusted) AS consensus
        FROM voice
    )
    SELECT outcome, consolidation, consensus,
        least(3000,
            greatest(100, greatest(0, 1000 + outcome + consolidation)::bigint * (1000 + consensus) / 1000))::integer
    FROM lanes
$$;
