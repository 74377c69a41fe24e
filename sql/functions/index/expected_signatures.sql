CREATE OR REPLACE FUNCTION expected_signatures(p_tenant text, p_id uuid) RETURNS SETOF signature
LANGUAGE sql STABLE AS $$
    SELECT memory, n, tenant, space, signs_of(vector)::bit(512) FROM passage
    WHERE tenant = p_tenant AND memory = p_id
        AND entry = (SELECT embedding FROM standing WHERE tenant = p_tenant AND id = p_id)
$$;
