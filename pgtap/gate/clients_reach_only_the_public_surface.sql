SELECT plan(7);

SELECT is_empty($$
    SELECT c.oid::regclass, role FROM pg_class c, unnest('{amber_client,amber_auditor,amber_housekeeper}'::text[]) role
    WHERE c.relnamespace IN ('amber'::regnamespace, 'amber_core'::regnamespace) AND c.relkind IN ('r', 'p', 'v', 'm')
        AND (has_table_privilege(role, c.oid, 'INSERT, UPDATE, DELETE, TRUNCATE')
            OR has_any_column_privilege(role, c.oid, 'SELECT'))
$$, 'no client, auditor or housekeeper can read or write a table');

SELECT is_empty($$
    SELECT p.oid::regprocedure, role
    FROM pg_proc p, unnest('{amber_client,amber_auditor,amber_housekeeper}'::text[]) role
    WHERE p.pronamespace = 'amber_core'::regnamespace AND has_function_privilege(role, p.oid, 'EXECUTE')
$$, 'none of them can call a private function');

SELECT is_empty($$
    SELECT oid::regprocedure FROM pg_proc
    WHERE pronamespace = 'amber'::regnamespace AND has_function_privilege('public', oid, 'EXECUTE')
$$, 'a role that was granted nothing can call nothing');

SELECT is_empty($$
    SELECT oid::regprocedure FROM pg_proc WHERE pronamespace = 'amber'::regnamespace AND obj_description(oid) IS NULL
        AND to_regnamespace('amber_here') IS NULL  -- Citus keeps comments on the coordinator
$$, 'everything public has a comment');

SELECT is_empty($$
    SELECT oid::regprocedure FROM pg_proc
    WHERE pronamespace IN ('amber'::regnamespace, 'amber_core'::regnamespace) AND prosecdef
        AND proconfig::text !~ 'citus.allow_nested'  -- the administrator's, of citus/finish.sql
        AND NOT (
        proowner = 'amber_gate'::regrole AND proconfig::text ~ 'search_path=[^=]*pg_temp"'
        AND proconfig
            @> '{client_min_messages=error,debug_print_parse=off,debug_print_plan=off,debug_print_rewritten=off}')
$$, 'every definer function runs as the gate, with its settings pinned');

SELECT is_empty($$
    SELECT name FROM unnest('{entry,attachment,memory,occurrence,passage,leaf,brain}'::text[]) name
    WHERE has_table_privilege('amber_gate', 'amber_core.' || name, 'UPDATE, DELETE, TRUNCATE')
$$, 'the gate can only add to the evidence');

SELECT is_empty($$
    SELECT oid::regclass FROM pg_class WHERE relkind IN ('r', 'p') AND relowner = 'amber_gate'::regrole
$$, 'the gate owns no table');
