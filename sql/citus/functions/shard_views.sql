-- The schema in which each table's name is a view of the shard that holds this tenant. It is made on first use, so a
-- shard can be moved or split with Citus's own commands; Citus drops the old views with the old shard.
CREATE OR REPLACE FUNCTION shard_views(p_tenant text) RETURNS text
LANGUAGE plpgsql AS $$
DECLARE
    v_shard constant bigint := get_shard_id_for_distribution_column('amber_core.route', p_tenant);
    -- A shard that leaves and returns is a new table. Its new schema makes sessions forget the old views' row types.
    v_schema constant text := 'amber_shard_' || ('amber_core.route_' || v_shard)::regclass::oid;
BEGIN
    IF to_regclass(v_schema || '.entry') IS NULL THEN
        PERFORM create_shard_views(v_schema, v_shard);
    END IF;
    RETURN v_schema;
END
$$;
