-- Refuses a card that cites what its author cannot read, or what the public must not. Unreadable looks absent.
CREATE OR REPLACE FUNCTION check_card_sources(p_req request, p_sources uuid[]) RETURNS void
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_id uuid;
    v_memory standing;
    v_reason text;
BEGIN
    FOREACH v_id IN ARRAY p_sources LOOP
        SELECT * INTO v_memory FROM standing WHERE tenant = p_req.tenant AND id = v_id;
        v_reason := CASE
            WHEN NOT FOUND OR NOT may_read(p_req.caller, v_memory) THEN 'unknown'
            WHEN is_withheld(v_memory.label) THEN 'withheld'
            WHEN v_memory.class >= 'confidential' THEN v_memory.class::text
        END;
        IF v_reason IS NOT NULL THEN
            PERFORM refuse('card_source_refused', format('%s is %s', v_id, v_reason),
                jsonb_build_object('field', 'sources', 'memory', v_id, 'reason', v_reason));
        END IF;
    END LOOP;
END
$$;
