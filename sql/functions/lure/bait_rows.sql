CREATE OR REPLACE FUNCTION bait_rows(p_memory standing, p_baits bait_shape[]) RETURNS SETOF bait
LANGUAGE sql STABLE AS $$
    SELECT DISTINCT ON (k) bait_key(k, p_memory.space, p_memory.writer, p_memory.origin), p_memory.ord, p_memory.id,
        p_memory.tenant, b
    FROM unnest(p_baits) b, unnest(b.keys) k ORDER BY k, b.telling DESC, b.clause
$$;
