-- Whether the master has since accepted a restored log that cannot begin with this checkpoint's tree: one that was
-- shorter, or that never had the checkpoint's generation.
CREATE OR REPLACE FUNCTION was_given_up(p_tenant text, p_head tree_head) RETURNS boolean
LANGUAGE sql STABLE AS $$
    SELECT CASE
        WHEN p_head.origin = log_origin(p_tenant, p_head.generation) AND bool_or(generation > p_head.generation) AND (
            bool_or(generation > p_head.generation AND size < p_head.size)
            OR NOT bool_or(p_head.generation IN (1, generation)))
        THEN leaves_root(p_tenant, p_head.size) <> p_head.root ELSE false END
    FROM mandates(p_tenant) m,
        jsonb_to_record(CASE m.operation WHEN 'discontinuity' THEN m.body END) d (generation integer, size bigint)
    WHERE m.operation = 'discontinuity'
$$;
