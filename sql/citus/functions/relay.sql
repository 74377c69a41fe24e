-- Runs a query on the worker that holds the tenant, and returns its one column. It reaches the worker as the
-- administrator, as Citus itself does: clients have no login there, and their settings stay behind.
-- The purpose is `read`, `write`, or `request`: a write that must leave an entry even if it is cancelled.
-- The notes are facts that only this side knows; see relayed().
CREATE OR REPLACE FUNCTION relay(p_tenant text, p_query text, p_purpose text, p_notes jsonb DEFAULT '{}')
RETURNS SETOF text
LANGUAGE plpgsql SECURITY DEFINER
SET "citus.select_opens_transaction_block" = 'off'
SET "citus.function_opens_transaction_block" = 'on'
AS $$
DECLARE
    v_tenant constant text COLLATE "C" := coalesce(p_tenant, '');
    v_notes constant text :=
        p_notes || jsonb_build_object('tenant', v_tenant, 'login', caller_login(), 'purpose', p_purpose);
BEGIN
    IF relayed('tenant') = v_tenant THEN
        RETURN QUERY SELECT serve(current_setting('amber.relay'), p_query, 0);
        RETURN;
    END IF;
    IF p_purpose = 'request' THEN
        -- Whoever locks the ledger here stops requests, as on a single server.
        PERFORM lock_relation_if_exists('amber_core.entry', 'ROW EXCLUSIVE');
    END IF;
    IF p_purpose <> 'read' AND current_setting('transaction_read_only') = 'off' THEN
        -- Citus now knows of a write: the worker commits or rolls back with us, and a move of the shard waits.
        DELETE FROM route WHERE tenant = v_tenant;
    ELSIF current_setting('transaction_isolation') <> 'read committed' THEN
        SET LOCAL citus.select_opens_transaction_block = on;  -- Such a caller counts on one snapshot throughout.
    END IF;
    -- An aggregate gives one row even from an empty table.
    RETURN QUERY SELECT serve(v_notes, p_query, count(*)) FROM route WHERE tenant = v_tenant;
EXCEPTION
    WHEN query_canceled THEN
        IF p_purpose <> 'request' THEN
            RAISE;
        END IF;
        -- The worker has rolled back, so the request goes once more, to be refused on record.
        RETURN QUERY SELECT relay(p_tenant, p_query, 'write', p_notes || '{"cancelled": true}');
    WHEN connection_exception OR admin_shutdown OR crash_shutdown OR cannot_connect_now THEN
        PERFORM raise_refusal(jsonb_build_object('code', 'worker_unavailable', 'detail', v_tenant));
END
$$;
