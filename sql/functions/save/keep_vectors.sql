-- Without vectors, the memory waits for the housekeeper.
CREATE OR REPLACE FUNCTION keep_vectors(p_req request, p_memory uuid, p_space text, p_vectors halfvec[]) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    v_model constant text := p_req.policy #>> '{model,id}';
BEGIN
    IF p_vectors IS NULL THEN
        INSERT INTO unembedded (tenant, memory) VALUES (p_req.tenant, p_memory);
    END IF;
    FOR v_n IN 1..coalesce(cardinality(p_vectors), 0) LOOP
        INSERT INTO passage (tenant, memory, entry, n, space, model, vector)
        VALUES (p_req.tenant, p_memory, p_req.entry, v_n, p_space, v_model, p_vectors[v_n]);
    END LOOP;
END
$$;
