-- The housekeeper's job: one slice of filing, or else of linking. Returns how many memories it dealt with.
-- A space is large from p_large memories, and linked from p_linked vectors: below those, reading it whole is quicker.
CREATE OR REPLACE FUNCTION file_index(p_tenant text, p_large integer DEFAULT 2500, p_linked integer DEFAULT 10000)
RETURNS integer LANGUAGE plpgsql AS $$
DECLARE
    v_batch record;
    v_done integer := 0;
BEGIN
    PERFORM hold_index(p_tenant);
    FOR v_batch IN
        SELECT space, array_agg(memory) AS ids
        FROM (SELECT * FROM unfiled WHERE tenant = p_tenant ORDER BY space, memory LIMIT 500) next GROUP BY space
    LOOP
        DELETE FROM unfiled WHERE tenant = p_tenant AND space = v_batch.space AND memory = ANY (v_batch.ids);
        PERFORM grow_space(p_tenant, v_batch.space, p_large, p_linked);
        PERFORM file_memories(tenant, space, v_batch.ids, linked) FROM large_space
        WHERE tenant = p_tenant AND space = v_batch.space;
        v_done := v_done + cardinality(v_batch.ids);
    END LOOP;
    RETURN CASE WHEN v_done > 0 THEN v_done ELSE link_vectors(p_tenant) END;
END
$$;
