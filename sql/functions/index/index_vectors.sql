-- For memories that were given new vectors after they were saved.
CREATE OR REPLACE FUNCTION index_vectors(p_tenant text, p_ids uuid[]) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    PERFORM hold_index(p_tenant);
    INSERT INTO unfiled (tenant, space, memory)
    SELECT tenant, space, id FROM standing WHERE tenant = p_tenant AND id = ANY (p_ids) ON CONFLICT DO NOTHING;
END
$$;
