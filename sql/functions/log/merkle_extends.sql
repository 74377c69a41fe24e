-- Whether a consistency path shows that the new tree begins with the old one. The path is the audit path of the old
-- tree's last complete subtree, led by that subtree's own root unless it is the whole old tree.
CREATE OR REPLACE FUNCTION merkle_extends(
    p_old_size bigint, p_old_root bytea, p_new_size bigint, p_new_root bytea, p_path bytea[]
) RETURNS boolean
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE
    v_width bigint;
    v_used integer;
    v_old bytea;
    v_new bytea;
    v_start bigint;
BEGIN
    IF (p_old_size > 0 AND p_old_size < p_new_size) IS NOT TRUE THEN
        RETURN (p_old_size > 0 AND p_old_size = p_new_size AND p_old_root = p_new_root AND p_path = '{}') IS TRUE;
    END IF;
    v_width := p_old_size & -p_old_size;
    v_used := (v_width < p_old_size)::integer;
    v_old := CASE WHEN v_used = 0 THEN p_old_root ELSE p_path[1] END;
    v_new := v_old;
    FOR v_start IN
        SELECT s.start FROM merkle_siblings(p_old_size - 1, p_new_size) AS s
        WHERE 1::bigint << s.height >= v_width ORDER BY s.height
    LOOP
        v_used := v_used + 1;
        IF v_start < p_old_size THEN
            v_old := merkle_node(p_path[v_used], v_old);
            v_new := merkle_node(p_path[v_used], v_new);
        ELSE
            v_new := merkle_node(v_new, p_path[v_used]);
        END IF;
    END LOOP;
    RETURN (
        v_used = cardinality(p_path) AND v_old = p_old_root AND v_new = p_new_root
        AND NOT EXISTS (SELECT FROM unnest(p_path) AS h (hash) WHERE length(h.hash) <> 32)
    ) IS TRUE;
END
$$;
