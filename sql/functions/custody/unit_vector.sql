-- Numbers that make no vector become one of no length, which the gate then refuses on record.
CREATE OR REPLACE FUNCTION unit_vector(p_numbers real[]) RETURNS halfvec
LANGUAGE plpgsql IMMUTABLE STRICT AS $$
BEGIN
    RETURN l2_normalize(p_numbers::vector)::halfvec;
EXCEPTION WHEN data_exception OR program_limit_exceeded THEN
    RETURN '[0]';
END
$$;
