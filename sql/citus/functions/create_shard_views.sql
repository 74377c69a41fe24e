CREATE OR REPLACE FUNCTION create_shard_views(p_schema text, p_shard bigint) RETURNS void
LANGUAGE plpgsql SET "citus.enable_ddl_propagation" = 'off' AS $$
DECLARE
    v_table record;
BEGIN
    EXECUTE format('CREATE SCHEMA %I', p_schema);
    FOR v_table IN
        SELECT c.relname AS name, c.relname || '_' || s.shardid AS shard
        FROM pg_dist_shard s JOIN pg_class c ON c.oid = s.logicalrelid
        WHERE c.relnamespace = 'amber_core'::regnamespace AND c.relname <> 'route'
            -- A brain-wide table's one shard has no range.
            AND (s.shardminvalue = (SELECT shardminvalue FROM pg_dist_shard WHERE shardid = p_shard)) IS NOT FALSE
        ORDER BY c.relname
    LOOP
        EXECUTE format(
            'CREATE VIEW %I.%I WITH (security_invoker) AS SELECT * FROM amber_core.%I',
            p_schema, v_table.name, v_table.shard);
        -- So that a view's row can go to a function that takes the table's. The planner inlines this cast away.
        EXECUTE format($ddl$
            CREATE FUNCTION %1$I.as_row(%1$I.%2$I) RETURNS amber_core.%2$I
            LANGUAGE sql IMMUTABLE PARALLEL SAFE AS 'SELECT ROW($1.*)::amber_core.%2$I';
            CREATE CAST (%1$I.%2$I AS amber_core.%2$I) WITH FUNCTION %1$I.as_row(%1$I.%2$I) AS IMPLICIT
        $ddl$, p_schema, v_table.name);
    END LOOP;
    -- The shards' own privileges still decide, since each view checks them against its user.
    EXECUTE format('GRANT USAGE ON SCHEMA %I TO amber_gate', p_schema);
    EXECUTE format('GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA %I TO amber_gate', p_schema);
EXCEPTION WHEN unique_violation OR duplicate_schema THEN
    RETURN;  -- Another request made them first.
END
$$;
