-- Whether an audit path leads from a leaf at this index to this root.
CREATE OR REPLACE FUNCTION merkle_includes(
    p_index bigint, p_size bigint, p_leaf_hash bytea, p_path bytea[], p_root bytea
) RETURNS boolean
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
    v_hash bytea := p_leaf_hash;
    v_used integer := 0;
    v_start bigint;
BEGIN
    FOR v_start IN SELECT s.start FROM merkle_siblings(p_index, p_size) AS s ORDER BY s.height LOOP
        v_used := v_used + 1;
        v_hash := CASE
            WHEN length(p_path[v_used]) <> 32 THEN NULL
            WHEN v_start < p_index THEN merkle_node(p_path[v_used], v_hash)
            ELSE merkle_node(v_hash, p_path[v_used])
        END;
    END LOOP;
    RETURN (
        p_index >= 0 AND p_index < p_size AND length(p_leaf_hash) = 32
        AND v_used = cardinality(p_path) AND v_hash = p_root
    ) IS TRUE;
END
$$;
