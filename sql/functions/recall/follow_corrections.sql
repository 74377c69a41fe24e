-- A superseded memory gives its place to its current version. Only the best twenty are followed, since each may be a
-- long way from it.
CREATE OR REPLACE FUNCTION follow_corrections(p_scope scope, p_query query, p_candidates candidate[])
RETURNS candidate[]
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_current uuid[];
    v_evidence float8[];
    v_relevant uuid[];
BEGIN
    SELECT array_agg(current), array_agg(evidence), array_agg(current) FILTER (WHERE relevant)
    INTO v_current, v_evidence, v_relevant
    FROM (
        SELECT *, current_version(p_scope, id) AS current FROM unnest(p_candidates) WHERE superseded LIMIT 20
    ) followed;
    IF v_current IS NULL THEN
        RETURN p_candidates;
    END IF;
    p_candidates := ARRAY(SELECT c FROM unnest(p_candidates) c WHERE NOT c.superseded);
    IF NOT heeds(p_query, 'lineage') THEN
        RETURN p_candidates;
    END IF;
    RETURN ARRAY(
        SELECT ROW(
            id, evidence, factor, superseded, relevant OR coalesce(id = ANY (v_relevant), false), channels)::candidate
        FROM unnest(lift(p_scope, p_query, p_candidates, 'lineage', v_current, v_evidence)));
END
$$;
