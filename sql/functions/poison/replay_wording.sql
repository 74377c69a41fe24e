-- The rows that label_patterns keeps for one memory, each as JSON under its table's name.
CREATE OR REPLACE FUNCTION replay_wording(p_memory standing, p_text text)
RETURNS TABLE (projection text, expected jsonb)
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_reading constant reading := read_clauses(p_text);
    v_baits constant bait_shape[] := baits_in(v_reading);
BEGIN
    projection := 'wording';
    expected := to_jsonb(wording_of(p_memory.tenant, p_memory.id, p_text, v_reading));
    RETURN NEXT;
    IF cardinality(v_baits) > 0 THEN
        RETURN QUERY SELECT 'bait', to_jsonb(b) FROM bait_rows(p_memory, v_baits) b;
    END IF;
    IF p_memory.origin = 'external' THEN
        RETURN QUERY
        SELECT DISTINCT 'outside_mark', to_jsonb(ROW(p_memory.id, p_memory.tenant, mark, p_memory.space)::outside_mark)
        FROM marks_of(tenant_secret(p_memory.tenant), p_text, 3);
    END IF;
END
$$;
