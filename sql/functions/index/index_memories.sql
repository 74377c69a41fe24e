-- Makes new memories findable at once. It adds two rows for each and changes none, so no writer waits for another.
CREATE OR REPLACE FUNCTION index_memories(p_tenant text, p_ids uuid[]) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    WITH cued AS (
        INSERT INTO cue
        SELECT c.* FROM unnest(p_ids) wanted (id), LATERAL expected_cue(p_tenant, wanted.id) c
        RETURNING space, memory
    )
    INSERT INTO unfiled (tenant, space, memory) SELECT p_tenant, space, memory FROM cued;
END
$$;
