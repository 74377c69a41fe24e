-- The readable memories among a space's nearest vectors, nearest first. The search widens until it has enough, so
-- that hidden memories take no place: a shorter answer would tell what they are about.
CREATE OR REPLACE FUNCTION nearest_readable(p_scope scope, p_space text, p_vector halfvec, p_limit integer)
RETURNS uuid[] LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_width integer := 2 * p_limit;
    v_near uuid[];
    v_readable uuid[];
BEGIN
    LOOP
        v_near := nearest_exactly(p_scope, p_space, p_vector, v_width);
        v_readable := ARRAY(SELECT s.id FROM unnest(v_near) i, eligible_memory(p_scope, NULL, i) s LIMIT p_limit);
        EXIT WHEN cardinality(v_readable) = p_limit OR cardinality(v_near) < v_width;
        v_width := 16 * v_width;
    END LOOP;
    RETURN v_readable;
END
$$;
