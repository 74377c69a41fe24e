CREATE OR REPLACE FUNCTION restore_authority(p_tenant text) RETURNS void
LANGUAGE sql AS $$
    DELETE FROM identity WHERE tenant = p_tenant;
    INSERT INTO identity SELECT * FROM replayed_identities(p_tenant);
    INSERT INTO tenant (tenant, policy, policy_entry, secret)
    SELECT p_tenant, policy, entry, gen_random_bytes(32) FROM replayed_policy(p_tenant)
    ON CONFLICT (tenant) DO UPDATE SET policy = excluded.policy, policy_entry = excluded.policy_entry;
$$;
