-- After hardening. Nodes reach each other only as the administrator, so the few functions that cross between them run
-- as that role; and only that role can end a relay's session on the worker, as a revocation must.
DO $$
DECLARE
    v_function regproc;
BEGIN
    FOREACH v_function IN ARRAY '{
        relay, create_shard_views, exclude_requests, bind_login, unbind_login, stored_tenants, table_bytes,
        amber.public_card, amber.public_cards
    }'::regproc[] LOOP
        EXECUTE format('ALTER FUNCTION %s OWNER TO %I', v_function, current_user);
        EXECUTE format(
            'ALTER FUNCTION %s SECURITY DEFINER SET search_path = %s'
            ' SET plan_cache_mode = auto SET citus.allow_nested_distributed_execution = on',
            v_function, current_setting('search_path'));
        EXECUTE format('GRANT EXECUTE ON FUNCTION %s TO amber_gate', v_function);
    END LOOP;

    GRANT USAGE ON SCHEMA amber_here, amber_rows TO amber_gate;
    -- A worker's plans live as long as the connection to it.
    EXECUTE format('ALTER DATABASE %I SET citus.max_cached_connection_lifetime = -1', current_database());
END
$$;
