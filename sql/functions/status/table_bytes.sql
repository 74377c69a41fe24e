CREATE OR REPLACE FUNCTION table_bytes(p_table regclass) RETURNS bigint
LANGUAGE sql STABLE AS $$
    SELECT pg_total_relation_size(p_table)
$$;
