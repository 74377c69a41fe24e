-- Every memory is findable again when this returns; the housekeeper then files the large spaces.
CREATE OR REPLACE FUNCTION rebuild_index(p_tenant text) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    v_ids uuid[];
BEGIN
    PERFORM hold_index(p_tenant);
    DELETE FROM large_space WHERE tenant = p_tenant;
    DELETE FROM term_count WHERE tenant = p_tenant;
    DELETE FROM signature WHERE tenant = p_tenant;
    DELETE FROM unlinked WHERE tenant = p_tenant;
    -- One snapshot, so that a memory saved meanwhile is either cleared and indexed again, or left alone.
    WITH uncued AS (DELETE FROM cue WHERE tenant = p_tenant), unqueued AS (DELETE FROM unfiled WHERE tenant = p_tenant)
    SELECT array_agg(id ORDER BY space, ord) INTO v_ids FROM standing WHERE tenant = p_tenant;
    PERFORM index_memories(p_tenant, v_ids);
END
$$;
