-- RELAYED, for a recall that would have returned these memories. The reader sees the verdict, so it names no memory.
CREATE OR REPLACE FUNCTION withheld_facts(p_req request, p_withheld uuid[]) RETURNS jsonb
LANGUAGE plpgsql AS $$
DECLARE
    v_canaries constant text[] := (
        SELECT array_agg(DISTINCT canary) FROM canary_event
        WHERE tenant = p_req.tenant AND boundary = 'PERSISTED' AND memory = ANY (p_withheld));
BEGIN
    RETURN CASE WHEN v_canaries IS NULL THEN '{}' ELSE note_canaries(p_req, v_canaries, 'RELAYED', null) END;
END
$$;
