CREATE OR REPLACE FUNCTION store_subtrees(p_tenant text, p_old_size bigint, p_new_size bigint) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    v_place record;
BEGIN
    -- One at a time, since each height is made from the one below.
    FOR v_place IN SELECT * FROM completed_subtrees(p_old_size, p_new_size) LOOP
        INSERT INTO subtree (tenant, height, start, hash)
        VALUES (p_tenant, v_place.height, v_place.start, subtree_root(p_tenant, v_place.height, v_place.start));
    END LOOP;
END
$$;
