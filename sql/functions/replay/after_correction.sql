-- The events come to the older memory. It is "named" when the correction went on past it, to the end of its line.
CREATE OR REPLACE FUNCTION after_correction(p_memory replayed, p_event event) RETURNS replayed
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_fact constant jsonb := p_event.fact;
    v_state constant text := v_fact ->> 'state';
    v_new constant uuid := CASE p_event.kind WHEN 'reversed' THEN v_fact ->> 'new' ELSE v_fact ->> 'id' END;
BEGIN
    IF (CASE
        WHEN p_event.kind = 'reversed' THEN v_state = 'reversed' AND v_fact -> 'memory' = v_fact -> 'new'
            AND p_memory.successor = v_new AND could_read(p_event.sender, p_memory)
        WHEN v_state = 'dispute' THEN v_fact ->> 'space' = p_memory.space
        ELSE v_fact ->> 'space' = p_memory.space AND (v_fact ->> 'origin')::origin >= p_memory.origin
            AND could_read(p_event.sender, p_memory) AND (p_memory.successor IS NULL) = (p_event.kind = 'corrected')
    END) IS NOT TRUE THEN
        PERFORM fail('bad_supersession', p_event.signer || ' lacked the standing for it, or it forks a line');
    END IF;
    IF p_event.kind = 'reversed' THEN
        p_memory.corrections := ARRAY(SELECT c FROM unnest(p_memory.corrections) c WHERE c.new <> v_new);
    END IF;
    IF p_event.kind <> 'named' THEN
        p_memory.successor := CASE v_state WHEN 'effective' THEN v_new WHEN 'dispute' THEN p_memory.successor END;
        p_memory.corrections := p_memory.corrections
            || ROW(p_memory.tenant, v_new, p_memory.id, v_state, p_event.entry)::amber_core.supersession;
    END IF;
    RETURN p_memory;
END
$$;
