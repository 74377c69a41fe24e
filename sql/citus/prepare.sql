-- Before a migration. One connection to each worker lets the whole transaction see its own changes there.
SET LOCAL "citus.multi_shard_modify_mode" = 'sequential';

DO $$
BEGIN
    IF to_regrole('amber_gate') IS NOT NULL THEN
        -- Citus copies older roles to its workers over a second connection, on first need. A grant is such a need;
        -- met later, it would wait for this transaction's locks.
        EXECUTE format('GRANT %s TO CURRENT_USER', (
            SELECT string_agg(rolname, ', ') FROM pg_roles WHERE rolname ~ '^amber_[a-z]+$' AND NOT rolcanlogin));
    END IF;
    IF to_regclass('route') IS NOT NULL THEN
        -- Views would stand in a migration's way. Relays are held off, so none is in use or made again.
        PERFORM run_command_on_workers($command$
            DO $drop$
            DECLARE
                v_schema name;
            BEGIN
                SET LOCAL citus.enable_ddl_propagation = off;
                FOR v_schema IN SELECT nspname FROM pg_namespace WHERE nspname ~ '^amber_shard_\d+$' LOOP
                    EXECUTE format('DROP SCHEMA %I CASCADE', v_schema);
                END LOOP;
            END
            $drop$
        $command$);
    END IF;
END
$$;

DROP SCHEMA IF EXISTS amber_here CASCADE;
CREATE SCHEMA amber_here;
COMMENT ON SCHEMA amber_here IS 'The functions that relays run on a worker.';
