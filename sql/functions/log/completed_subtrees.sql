-- The stored subtrees that become complete as the log grows from one size to another, lowest first.
CREATE OR REPLACE FUNCTION completed_subtrees(p_old_size bigint, p_new_size bigint)
RETURNS TABLE (height integer, start bigint)
LANGUAGE sql IMMUTABLE AS $$
    SELECT h.height, n.n << h.height
    FROM generate_series(6, 54, 6) h (height),
        generate_series(p_old_size >> h.height, (p_new_size >> h.height) - 1) n (n)
    ORDER BY h.height, n.n
$$;
