-- After a change of model, every memory waits for new vectors. The old ones stay as evidence.
CREATE OR REPLACE FUNCTION retire_vectors(p_tenant text) RETURNS void
LANGUAGE sql AS $$
    INSERT INTO unembedded (tenant, memory) SELECT tenant, id FROM standing WHERE tenant = p_tenant
    ON CONFLICT DO NOTHING;
    UPDATE standing SET embedding = NULL WHERE tenant = p_tenant AND embedding IS NOT NULL;
$$;
