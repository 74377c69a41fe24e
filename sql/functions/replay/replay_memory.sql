-- Folds one memory's events, in order, up to the first that the ones before it do not allow.
CREATE OR REPLACE FUNCTION replay_memory(p_tenant text, p_events event[]) RETURNS replayed
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_memory replayed;
    v_event event;
    v_reason text;
BEGIN
    v_memory.tenant := p_tenant;
    FOREACH v_event IN ARRAY p_events LOOP
        v_reason := CASE
            WHEN v_event.kind IN ('saved', 'repeated', 'cited', 'embedded') THEN 'bad_memory'
            WHEN v_event.kind IN ('labelled', 'reviewed') THEN 'bad_label'
            WHEN v_event.kind IN ('named', 'corrected', 'reversed') THEN 'bad_supersession'
            WHEN v_event.kind IN ('voted', 'surveyed') THEN 'bad_vote'
            ELSE 'bad_weight' END;
        IF (v_memory.id IS NULL) <> (v_event.kind = 'saved') OR v_event.memory IS NULL THEN
            PERFORM fail(v_reason, 'it names a memory that no earlier entry saved, or saves one again');
        END IF;
        v_memory := CASE v_reason
            WHEN 'bad_memory' THEN after_saving(v_memory, v_event)
            WHEN 'bad_label' THEN after_label(v_memory, v_event)
            WHEN 'bad_supersession' THEN after_correction(v_memory, v_event)
            WHEN 'bad_vote' THEN after_vote(v_memory, v_event)
            ELSE after_reweight(v_memory, v_event) END;
    END LOOP;
    IF (v_memory.labels[1]).entry IS DISTINCT FROM v_memory.entry THEN
        v_event := p_events[1];
        PERFORM fail('bad_label', 'a new memory has no label');
    ELSIF cardinality(p_events) > 2 THEN
        -- Gathered last, since each step copies the whole state.
        v_memory.repeats := ARRAY(
            SELECT concat_ws(' ', e.entry, e.step, e.fact ->> 'content') FROM unnest(p_events) e
            WHERE e.kind = 'repeated' ORDER BY e.entry, e.step);
    END IF;
    RETURN v_memory;
EXCEPTION WHEN SQLSTATE 'AM002' OR data_exception THEN
    v_memory.fault := caught(SQLSTATE, SQLERRM, v_event.place, v_event.entry, v_event.memory);
    RETURN v_memory;
END
$$;
