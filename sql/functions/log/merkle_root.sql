-- The RFC 6962 root over leaf hashes. Pairing neighbours level by level, and carrying an odd one up unchanged,
-- gives the same tree as splitting at the largest power of two.
CREATE OR REPLACE FUNCTION merkle_root(p_leaf_hashes bytea[]) RETURNS bytea
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
    v_level bytea[] := p_leaf_hashes;
    v_width integer := coalesce(cardinality(p_leaf_hashes), 0);
BEGIN
    IF v_width = 0 THEN
        RETURN sha256('');
    END IF;
    WHILE v_width > 1 LOOP
        FOR v_pair IN 1..v_width / 2 LOOP
            v_level[v_pair] := merkle_node(v_level[2 * v_pair - 1], v_level[2 * v_pair]);
        END LOOP;
        IF v_width % 2 = 1 THEN
            v_level[v_width / 2 + 1] := v_level[v_width];
        END IF;
        v_width := (v_width + 1) / 2;
    END LOOP;
    RETURN v_level[1];
END
$$;
