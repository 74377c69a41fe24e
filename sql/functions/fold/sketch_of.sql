-- A set of words as bits, so that two sets are compared in a few instructions.
CREATE OR REPLACE FUNCTION sketch_of(p_words text[]) RETURNS bit(1024)
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
    v_sketch bit(1024) := 0::bit(1024);
    v_word text;
BEGIN
    FOREACH v_word IN ARRAY p_words LOOP
        v_sketch := set_bit(v_sketch, hashtext(v_word) & 1023, 1);
    END LOOP;
    RETURN v_sketch;
END
$$;
