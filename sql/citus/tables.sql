-- Distributes each table that is not yet: by tenant where its key starts with one, else as a copy on every node.
DO $$
DECLARE
    v_table record;
BEGIN
    IF to_regclass('route') IS NULL THEN
        CREATE TABLE route (tenant text COLLATE "C" PRIMARY KEY);
        COMMENT ON TABLE route IS 'Always empty. A statement on it goes to the worker that holds the tenant it names.';
        GRANT SELECT ON route TO amber_gate;
        CREATE SCHEMA amber_rows;
        COMMENT ON SCHEMA amber_rows IS 'Each table''s row type, for code that sees views in the tables'' place.';
    END IF;
    FOR v_table IN
        SELECT c.oid::regclass AS name, c.relpersistence = 'u' AS unlogged, first_key.attname = 'tenant' AS by_tenant
        FROM pg_class c
        LEFT JOIN pg_index i ON i.indrelid = c.oid AND i.indisprimary
        LEFT JOIN pg_attribute first_key ON first_key.attrelid = c.oid AND first_key.attnum = i.indkey[0]
        WHERE c.relnamespace = 'amber_core'::regnamespace AND c.relkind = 'r' AND c.relname <> 'alembic_version'
            AND c.oid NOT IN (SELECT logicalrelid FROM pg_dist_partition)
        ORDER BY c.relname <> 'route', c.relname
    LOOP
        -- To move a shard Citus logs in as its owner, which amber_owner cannot.
        EXECUTE format('ALTER TABLE %s OWNER TO %I', v_table.name, current_user);
        IF v_table.unlogged THEN
            -- A shard moves by logical replication, which carries only what is logged.
            EXECUTE format('ALTER TABLE %s SET LOGGED', v_table.name);
        END IF;
        IF v_table.by_tenant THEN
            PERFORM create_distributed_table(v_table.name, 'tenant',
                colocate_with => CASE WHEN v_table.name = 'route'::regclass THEN 'none' ELSE 'route' END);
        ELSE
            PERFORM create_reference_table(v_table.name);
        END IF;
        PERFORM truncate_local_data_after_distributing_table(v_table.name);
        EXECUTE format('CREATE DOMAIN amber_rows.%1$s AS amber_core.%1$s', v_table.name);
    END LOOP;
END
$$;
