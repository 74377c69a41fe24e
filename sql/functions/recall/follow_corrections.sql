-- A superseded memory gives its place to its current version.
CREATE OR REPLACE FUNCTION follow_corrections(p_scope scope, p_query query, p_candidates candidate[]) RETURNS candidate[]
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_old uuid[];
    v_current uuid[];
    v_evidence float8[];
    v_relevant uuid[];
BEGIN
    SELECT array_agg(id), array_agg(current), array_agg(evidence), array_agg(current) FILTER (WHERE relevant)
    INTO v_old, v_current, v_evidence, v_relevant
    FROM (SELECT *, current_version(p_scope, id) AS current FROM unnest(p_candidates) WHERE superseded OFFSET 0) followed
    WHERE current <> id;
    IF v_old IS NULL THEN
        RETURN p_candidates;
    END IF;
    IF heeds(p_query, 'lineage') THEN
        p_candidates := lift(p_scope, p_query, p_candidates, 'lineage', v_current, v_evidence);
    END IF;
    RETURN ARRAY(
        SELECT ROW(id, evidence, factor, false, relevant OR coalesce(id = ANY (v_relevant), false), channels)::candidate
        FROM unnest(p_candidates) WHERE id <> ALL (v_old));
END
$$;
