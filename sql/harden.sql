-- Runs after the functions are loaded, in the same transaction: gives everything its owner, takes every privilege from
-- PUBLIC, drops functions whose files are gone, and pins what a client could set to watch or bend definer code.
DO $$
DECLARE
    v_pins constant jsonb := jsonb_build_object(
        'client_min_messages', 'error',
        'debug_print_parse', 'off',
        'debug_print_plan', 'off',
        'debug_print_rewritten', 'off',
        'standard_conforming_strings', 'on',
        'array_nulls', 'on',
        'TimeZone', 'UTC',
        'DateStyle', 'ISO, YMD',
        'extra_float_digits', '1',
        'gin_fuzzy_search_limit', '0',
        'plan_cache_mode', 'force_generic_plan',
        'enable_seqscan', 'off',
        'jit', 'off',
        'max_parallel_workers_per_gather', '0');
    v_schemas constant regnamespace[] := '{amber,amber_core}';
    v_path constant text := current_setting('search_path');
    v_object record;
BEGIN
    SET LOCAL search_path = pg_catalog;  -- so that Citus tells its workers every type's full name
    FOR v_object IN
        SELECT oid::regprocedure AS name FROM pg_proc
        WHERE pronamespace = ANY (v_schemas) AND xmin <> pg_current_xact_id()::xid AND prolang <> 12
    LOOP
        EXECUTE format('DROP ROUTINE %s', v_object.name);
    END LOOP;

    FOR v_object IN
        SELECT p.oid::regprocedure AS name, p.prosecdef, p.proconfig, l.lanpltrusted
        FROM pg_proc p JOIN pg_language l ON l.oid = p.prolang
        WHERE p.pronamespace = ANY (v_schemas)
    LOOP
        EXECUTE format(
            CASE WHEN v_object.lanpltrusted THEN 'ALTER ROUTINE %s OWNER TO amber_gate'
                 ELSE 'GRANT EXECUTE ON ROUTINE %s TO amber_gate' END, v_object.name);
        CONTINUE WHEN NOT v_object.prosecdef;
        EXECUTE format('ALTER ROUTINE %s SET search_path = %s %s', v_object.name, v_path, (
            SELECT string_agg(format('SET %I = %L', key, value), ' ') FROM jsonb_each_text(v_pins)
            WHERE NOT EXISTS (SELECT FROM unnest(v_object.proconfig) own WHERE split_part(own, '=', 1) = key)));
    END LOOP;
    REVOKE ALL ON ALL ROUTINES IN SCHEMA amber, amber_core FROM PUBLIC;

    FOR v_object IN
        SELECT oid::regclass AS name FROM pg_class
        WHERE relnamespace = ANY (v_schemas) AND relkind IN ('r', 'p') AND relowner <> 'amber_owner'::regrole
            AND to_regclass('amber_core.route') IS NULL  -- see citus/tables.sql
    LOOP
        EXECUTE format('ALTER TABLE %s OWNER TO amber_owner', v_object.name);
    END LOOP;
    PERFORM set_config('search_path', v_path, true);
END
$$;
