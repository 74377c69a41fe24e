-- Over the numbers alone, as big-endian half floats: halfvec_send puts four bytes of its own before them.
CREATE OR REPLACE FUNCTION vectors_digest(p_salt bytea, p_vectors halfvec[]) RETURNS bytea
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
    v_bytes bytea := p_salt;
    v_vector halfvec;
BEGIN
    FOREACH v_vector IN ARRAY p_vectors LOOP
        v_bytes := v_bytes || substr(halfvec_send(v_vector), 5);
    END LOOP;
    RETURN digest_of('vectors', v_bytes);
END
$$;
