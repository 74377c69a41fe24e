CREATE OR REPLACE FUNCTION table_bytes(p_table regclass) RETURNS bigint
LANGUAGE sql STABLE AS $$
    SELECT citus_total_relation_size(logicalrelid) FROM pg_dist_partition WHERE logicalrelid = p_table
$$;
