-- A memory's weight by lane, from its first so many votes and one of its findings.
CREATE OR REPLACE FUNCTION weigh(
    p_tenant text, p_memory uuid, p_writer text, p_votes bigint, p_finding bigint, p_distrusted jsonb
) RETURNS TABLE (outcome integer, consolidation integer, consensus integer, target integer)
LANGUAGE sql STABLE AS $$
    SELECT w.* FROM (
        SELECT ARRAY(SELECT v FROM vote v WHERE tenant = p_tenant AND memory = p_memory AND n <= p_votes) AS votes,
            (SELECT f FROM finding f WHERE tenant = p_tenant AND memory = p_memory AND n = p_finding) AS finding
        OFFSET 0) e,
        weigh_evidence(e.votes, e.finding, p_writer, p_distrusted) w
$$;
