CREATE OR REPLACE FUNCTION evidence_digest(p_tenant text, p_memory uuid, p_votes bigint) RETURNS bytea
LANGUAGE sql STABLE AS $$
    SELECT digest_of('evidence', coalesce(string_agg(uuid_send(entry), '' ORDER BY n), ''))
    FROM vote WHERE tenant = p_tenant AND memory = p_memory AND n <= p_votes
$$;
