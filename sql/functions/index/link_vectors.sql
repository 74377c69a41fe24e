-- Puts the vectors of a few waiting memories in the graph. Returns how many memories.
CREATE OR REPLACE FUNCTION link_vectors(p_tenant text) RETURNS integer
LANGUAGE plpgsql AS $$
DECLARE
    v_next unlinked;
    v_done integer := 0;
    v_vectors integer := 0;
    v_added integer;
BEGIN
    FOR v_next IN SELECT * FROM unlinked WHERE tenant = p_tenant ORDER BY space, memory LIMIT 200 LOOP
        DELETE FROM unlinked WHERE tenant = p_tenant AND space = v_next.space AND memory = v_next.memory;
        DELETE FROM signature WHERE tenant = p_tenant AND memory = v_next.memory;
        INSERT INTO signature SELECT * FROM expected_signatures(p_tenant, v_next.memory);
        GET DIAGNOSTICS v_added = ROW_COUNT;
        v_done := v_done + 1;
        v_vectors := v_vectors + v_added;
        EXIT WHEN v_vectors >= 200;
    END LOOP;
    RETURN v_done;
END
$$;
