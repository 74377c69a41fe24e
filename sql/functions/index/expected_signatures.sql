CREATE OR REPLACE FUNCTION expected_signatures(p_tenant text, p_id uuid) RETURNS SETOF signature
LANGUAGE sql STABLE AS $$
    SELECT s.id, s.class, p.n, s.tenant, s.space, signs_of(p.vector)::bit(512)
    FROM standing s JOIN passage p ON p.tenant = p_tenant AND p.memory = p_id AND p.entry = s.embedding
    WHERE s.tenant = p_tenant AND s.id = p_id
$$;
