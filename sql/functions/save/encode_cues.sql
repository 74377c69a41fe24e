CREATE OR REPLACE FUNCTION encode_cues(p_tenant text, p_ids uuid[]) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    PERFORM index_memories(p_tenant, p_ids);
END
$$;
