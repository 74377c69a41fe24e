-- The search path on which each table's name is a view of the shard that holds this tenant. The views are made on
-- first use, so a shard can be moved or split with Citus's own commands; Citus drops them with the old shard. As a
-- type, though, the name must outlive them in compiled functions, so there amber_rows comes first.
CREATE OR REPLACE FUNCTION shard_views(p_tenant text) RETURNS text
LANGUAGE plpgsql AS $$
DECLARE
    v_shard constant bigint := get_shard_id_for_distribution_column('amber_core.route', p_tenant);
    -- A shard that leaves and returns is a new table, and gets a new schema.
    v_schema constant text := 'amber_shard_' || ('amber_core.route_' || v_shard)::regclass::oid;
BEGIN
    IF to_regclass(v_schema || '.entry') IS NULL THEN
        PERFORM create_shard_views(v_schema, v_shard);
    END IF;
    RETURN 'amber_rows, ' || v_schema;
END
$$;
