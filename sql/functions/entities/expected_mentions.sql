-- The mentions that a tenant's memories call for.
CREATE OR REPLACE FUNCTION expected_mentions(p_tenant text) RETURNS SETOF mention
LANGUAGE sql STABLE AS $$
    SELECT s.at, s.ord, s.id, c.subject, s.tenant, s.space, c.entity, c.name, c.kind
    FROM standing s JOIN memory m USING (tenant, id), unnest(entities_of(m.text, m.details::jsonb)) c
    WHERE s.tenant = p_tenant
$$;
