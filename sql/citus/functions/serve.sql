-- The worker's end of a relay. With the shard's views first on the path, the rules run as on a single server and
-- keep their plans; through Citus's planner each statement would be planned anew, or refused.
CREATE OR REPLACE FUNCTION serve(p_notes text, p_query text, p_rows bigint) RETURNS SETOF text
LANGUAGE plpgsql SECURITY DEFINER AS $$
DECLARE
    v_outer_notes constant text := current_setting('amber.relay', true);
    v_path constant text := shard_views(p_notes::jsonb ->> 'tenant') || ', ' || current_setting('search_path');
BEGIN
    PERFORM set_config('search_path', v_path, true), set_config('amber.relay', p_notes, true);
    IF relayed('purpose') = 'read' AND now() = statement_timestamp() AND pg_current_xact_id_if_assigned() IS NULL THEN
        -- A read in a transaction of its own at most spends a ticket, which is not worth waiting for the disk.
        SET LOCAL synchronous_commit = off;
    END IF;
    RETURN QUERY EXECUTE p_query;
    PERFORM set_config('amber.relay', coalesce(v_outer_notes, ''), true);
END
$$;
