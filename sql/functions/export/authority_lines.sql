-- The identities and the policy that the gate goes by now.
CREATE OR REPLACE FUNCTION authority_lines(p_tenant text) RETURNS SETOF text
LANGUAGE sql STABLE AS $$
    (SELECT bundle_line(
        'identity', bundle_text(name), epoch::text, hex(public_key), bundle_time(expires_at), revoked::text,
        bundle_text(login), certificate_entry::text, grant_entry::text, clearance::text, class::text, origin::text,
        bundle_text(to_json(operations)::text), bundle_text(to_json(spaces)::text))
    FROM identity WHERE tenant = p_tenant ORDER BY name)
    UNION ALL
    SELECT bundle_line('policy', policy_entry::text, bundle_text(policy::text)) FROM tenant WHERE tenant = p_tenant
$$;
