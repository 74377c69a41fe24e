CREATE OR REPLACE FUNCTION rebuild_poison(p_tenant text) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    v_table text;
    v_row record;
BEGIN
    FOREACH v_table IN ARRAY '{wording,bait,outside_mark,canary_event,shown,distrust,secret}'::text[] LOOP
        EXECUTE format('DELETE FROM %I WHERE tenant = $1', v_table) USING p_tenant;
    END LOOP;
    FOR v_row IN
        SELECT projection, jsonb_agg(expected) AS batch
        FROM (SELECT *, row_number() OVER () / 1000 AS slice FROM replay_poison(p_tenant)) r GROUP BY slice, projection
    LOOP
        EXECUTE format('INSERT INTO %1$I SELECT * FROM jsonb_populate_recordset(null::%1$I, $1)', v_row.projection)
        USING v_row.batch;
    END LOOP;
END
$$;
