CREATE OR REPLACE FUNCTION replayed_identities(p_tenant text) RETURNS SETOF identity
LANGUAGE sql STABLE AS $$
    SELECT DISTINCT ON ((state).name) (state).* FROM identity_history(p_tenant) ORDER BY (state).name, place DESC
$$;
