-- The projections that differ from a replay. Racing reads may each note that a memory was shown, so which entry did so
-- is not compared.
CREATE OR REPLACE FUNCTION check_poison(p_tenant text) RETURNS TABLE (subject text, detail text)
LANGUAGE sql STABLE AS $$
    WITH found (projection, found) AS (
        SELECT 'wording', to_jsonb(t) FROM wording t WHERE tenant = p_tenant
        UNION ALL SELECT 'bait', to_jsonb(t) FROM bait t WHERE tenant = p_tenant
        UNION ALL SELECT 'outside_mark', to_jsonb(t) FROM outside_mark t WHERE tenant = p_tenant
        UNION ALL SELECT 'canary_event', to_jsonb(t) FROM canary_event t WHERE tenant = p_tenant
        UNION ALL SELECT DISTINCT 'shown', to_jsonb(t) - 'entry' FROM shown t WHERE tenant = p_tenant
        UNION ALL SELECT 'distrust', to_jsonb(t) FROM distrust t WHERE tenant = p_tenant
        UNION ALL SELECT 'secret', to_jsonb(t) FROM secret t WHERE tenant = p_tenant
    )

    SELECT projection, 'its rows differ from a replay' FROM (
        SELECT projection, row_hash(found) AS hash FROM found
        UNION ALL
        SELECT projection, -row_hash(expected - CASE projection WHEN 'shown' THEN 'entry' ELSE '' END)
        FROM replay_poison(p_tenant)) hashed
    GROUP BY projection HAVING sum(hash) <> 0
$$;
