CREATE OR REPLACE FUNCTION authority_fault(p_tenant text) RETURNS fault
LANGUAGE sql STABLE AS $$
    SELECT coalesce(
        (
            SELECT fault_of('identity_mismatch', format('%s is not as the master certified it', (state).name))
            FROM (
                SELECT i::amber_core.identity FROM identity i WHERE i.tenant = p_tenant
                UNION ALL SELECT i FROM replayed_identities(p_tenant) i
            ) both_sides (state)
            GROUP BY state HAVING count(*) <> 2 ORDER BY (state).name LIMIT 1
        ),
        (
            SELECT fault_of('policy_mismatch', 'the policy in force is not what the master signed')
            FROM replayed_policy(p_tenant) r
            WHERE NOT EXISTS (
                SELECT FROM tenant t
                WHERE t.tenant = p_tenant AND t.policy = r.policy AND t.policy_entry IS NOT DISTINCT FROM r.entry)
        ))
$$;
