-- The votes, transitions, findings and calibrations on the ledger: as JSON, so that a mangled entry differs and does
-- not fail.
CREATE OR REPLACE FUNCTION replayed_weights(p_tenant text) RETURNS TABLE (projection text, fact jsonb)
LANGUAGE sql STABLE AS $$
    SELECT made.projection, jsonb_strip_nulls(made.fact || jsonb_build_object('tenant', e.tenant, 'entry', e.id))
    FROM entry e, json_or_null(e.body) b, json_or_null(e.verdict) v, LATERAL (
        SELECT 'vote', b || (v -> 'effect') || jsonb_build_object('signer', e.identity, 'at', e.decided_at)
        WHERE e.operation = 'outcome'
        UNION ALL
        SELECT 'transition', jsonb_build_object(
            'memory', b -> 'memory', 'old', b -> 'old', 'new', b -> 'new', 'n', v #> '{effect,n}',
            'hash', '\x' || (v #>> '{effect,hash}'), 'signature', '\x' || (v #>> '{effect,signature}'))
        WHERE e.operation = 'reweight'
        UNION ALL
        SELECT 'finding', jsonb_path_query(b, '$.findings[*]') WHERE e.operation = 'consensus'
        UNION ALL
        SELECT 'calibration', jsonb_build_object('n', b -> 'n') WHERE e.operation = 'calibrate'
    ) made (projection, fact)
    WHERE e.tenant = p_tenant AND e.operation IN ('outcome', 'consensus', 'reweight', 'calibrate') AND e.refusal IS NULL
$$;
