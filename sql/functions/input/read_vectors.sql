-- Cuts numbers into the model's vectors and checks them against the signed digest. They must have unit length: a longer
-- one would outscore every honest neighbour.
CREATE OR REPLACE FUNCTION read_vectors(p_policy jsonb, p_numbers real[], p_salt bytea, p_digest text) RETURNS halfvec[]
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_size constant integer := p_policy #>> '{model,dimensions}';
    v_vectors halfvec[];
BEGIN
    IF (cardinality(p_numbers) > 0 AND cardinality(p_numbers) % v_size = 0) IS NOT TRUE THEN
        PERFORM refuse('bad_vector',
            format('it has %s numbers, and the model gives %s', cardinality(p_numbers), v_size));
    END IF;
    FOR v_n IN 1..cardinality(p_numbers) / v_size LOOP
        v_vectors[v_n] := p_numbers[(v_n - 1) * v_size + 1:v_n * v_size]::halfvec;
        IF abs(l2_norm(v_vectors[v_n]) - 1) > 0.005 THEN
            PERFORM refuse('bad_vector', 'its length is not 1');
        END IF;
    END LOOP;
    IF (hex(vectors_digest(p_salt, v_vectors)) = p_digest) IS NOT TRUE THEN
        PERFORM refuse('bad_attachment', 'the vectors');
    END IF;
    RETURN v_vectors;
EXCEPTION WHEN data_exception THEN
    PERFORM refuse('bad_vector', 'it holds something other than finite numbers');
END
$$;
