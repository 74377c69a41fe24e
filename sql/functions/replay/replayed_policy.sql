CREATE OR REPLACE FUNCTION replayed_policy(p_tenant text, OUT entry uuid, OUT policy jsonb, OUT model_since bigint)
LANGUAGE sql STABLE AS $$
    SELECT h.entry, coalesce(h.policy, '{}'), coalesce(h.model_since, -1)
    FROM (SELECT) always LEFT JOIN (SELECT * FROM policy_history(p_tenant) ORDER BY place DESC LIMIT 1) h ON true
$$;
