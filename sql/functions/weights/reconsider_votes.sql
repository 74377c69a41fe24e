-- Marks every weight that this signer (or, for null, anyone) has had a say in. The caller keeps other requests out.
CREATE OR REPLACE FUNCTION reconsider_votes(p_tenant text, p_identity text) RETURNS void
LANGUAGE sql AS $$
    INSERT INTO unweighed (tenant, memory)
    SELECT tenant, memory FROM vote WHERE tenant = p_tenant AND signer = coalesce(p_identity, signer)
    UNION
    SELECT tenant, memory FROM finding
    WHERE tenant = p_tenant AND (p_identity IS NULL OR p_identity = ANY (supporters || opponents))
    ON CONFLICT (tenant, memory) DO UPDATE SET memory = excluded.memory
$$;
