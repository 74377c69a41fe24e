-- For 0 < old size <= new size; merkle_extends describes the path.
CREATE OR REPLACE FUNCTION consistency_path(p_tenant text, p_old_size bigint, p_new_size bigint) RETURNS bytea[]
LANGUAGE sql STABLE AS $$
    WITH last_subtree (width) AS (SELECT p_old_size & -p_old_size),

    piece (height, start, stop) AS (
        SELECT -1, p_old_size - width, p_old_size FROM last_subtree WHERE width < p_old_size
        UNION ALL
        SELECT s.height, s.start, s.stop FROM last_subtree, merkle_siblings(p_old_size - 1, p_new_size) s
        WHERE 1::bigint << s.height >= width
    )

    SELECT ARRAY(SELECT range_root(p_tenant, start, stop) FROM piece WHERE p_old_size < p_new_size ORDER BY height)
$$;
