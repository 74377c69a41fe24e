-- Restores the projections and each live weight to what the signed transitions say; it moves no weight beyond that.
CREATE OR REPLACE FUNCTION rebuild_weights(p_tenant text) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    v_table text;
BEGIN
    FOREACH v_table IN ARRAY '{vote,transition,finding,calibration}'::text[] LOOP
        EXECUTE format('DELETE FROM %I WHERE tenant = $1', v_table) USING p_tenant;
        EXECUTE format(
            'INSERT INTO %1$I SELECT made.* FROM replayed_weights($1), jsonb_populate_record(NULL::%1$I, fact) made
            WHERE projection = %1$L', v_table) USING p_tenant;
    END LOOP;
    UPDATE standing s SET weight = signed.weight FROM (
        SELECT m.id, coalesce((
            SELECT t.new FROM transition t WHERE t.tenant = p_tenant AND t.memory = m.id ORDER BY t.n DESC LIMIT 1
        ), 1000)
        FROM standing m WHERE m.tenant = p_tenant) signed (id, weight)
    WHERE s.tenant = p_tenant AND s.id = signed.id AND s.weight <> signed.weight;
    PERFORM switch_consensus(p_tenant, consensus_is_on(policy)) FROM tenant WHERE tenant = p_tenant;
END
$$;
