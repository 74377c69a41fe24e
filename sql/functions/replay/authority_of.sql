-- All that a walk needs to judge any entry by itself, so that parts of the log can be walked at the same time.
CREATE OR REPLACE FUNCTION authority_of(p_tenant text) RETURNS jsonb
LANGUAGE sql STABLE AS $$
    SELECT jsonb_build_object(
        'brain', (SELECT id FROM brain),
        'rights', (SELECT jsonb_object_agg(name, capability) FROM operation),
        'policies', (SELECT coalesce(jsonb_agg(to_jsonb(h) ORDER BY h.place), '[]') FROM policy_history(p_tenant) h),
        'identities', (
            SELECT jsonb_object_agg(name, versions) FROM (
                SELECT (state).name, jsonb_agg(to_jsonb(state) || jsonb_build_object('place', place) ORDER BY place)
                FROM (
                    SELECT place, state FROM identity_history(p_tenant) WHERE (state).name <> 'master'
                    UNION ALL SELECT -1, find_identity(p_tenant, 'master')) h
                GROUP BY (state).name) named (name, versions)))
$$;
