-- The root over the leaves [start, stop) of one node of the tree, from at most 63 stored hashes at each stored height.
-- What is left over below a height stands as the last node at that height.
CREATE OR REPLACE FUNCTION range_root(p_tenant text, p_start bigint, p_stop bigint) RETURNS bytea
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_height integer := 0;
    v_stop bigint := p_stop;
    v_start bigint;
    v_hashes bytea[];
    v_rest bytea[] := '{}';
BEGIN
    WHILE v_stop > p_start LOOP
        v_start := v_stop - (v_stop - p_start) % (64::bigint << v_height);
        IF v_height = 0 THEN
            v_hashes := ARRAY(
                SELECT hash FROM leaf WHERE tenant = p_tenant AND index >= v_start AND index < v_stop ORDER BY index);
        ELSE
            v_hashes := ARRAY(
                SELECT hash FROM subtree
                WHERE tenant = p_tenant AND height = v_height AND start >= v_start AND start < v_stop ORDER BY start);
        END IF;
        IF v_start < v_stop THEN
            v_rest := ARRAY[merkle_root(v_hashes || v_rest)];
        END IF;
        v_stop := v_start;
        v_height := v_height + 6;
    END LOOP;
    RETURN merkle_root(v_rest);
END
$$;
