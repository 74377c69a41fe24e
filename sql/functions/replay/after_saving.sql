CREATE OR REPLACE FUNCTION after_saving(p_memory replayed, p_event event) RETURNS replayed
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_fact constant jsonb := p_event.fact;
BEGIN
    IF p_event.kind = 'saved' THEN
        p_memory.id := p_event.memory;
        p_memory.entry := p_event.entry;
        p_memory.item := p_event.step;
        p_memory.content := unhex(v_fact ->> 'content');
        p_memory.space := v_fact ->> 'space';
        p_memory.writer := p_event.signer;
        p_memory.origin := v_fact ->> 'origin';
        p_memory.class := v_fact ->> 'classification';
        p_memory.label := v_fact ->> 'label';
        p_memory.saved_at := p_event.at;
        p_memory.ord := coalesce((v_fact ->> 'ord')::bigint, usual_ord(p_event.at, p_event.step));
        p_memory.derived_from := texts(v_fact -> 'derived_from');
        p_memory.weight := 1000;
    ELSIF p_event.kind = 'repeated' AND (p_memory.writer, p_memory.space) <> (p_event.signer, v_fact ->> 'space') THEN
        PERFORM fail('bad_memory', 'it repeats a memory of another writer or space');
    ELSIF p_event.kind = 'cited' AND ((v_fact ->> 'origin')::origin > p_memory.origin
        OR (v_fact ->> 'classification')::classification < p_memory.class) THEN
        PERFORM fail('bad_memory', 'its origin is above, or its class below, those of a memory that it derives from');
    END IF;
    IF p_event.kind IN ('saved', 'embedded') AND v_fact ? 'vector' THEN
        p_memory.vectors := p_memory.vectors || concat_ws(
            ' ', p_event.entry, v_fact ->> 'model', coalesce(v_fact ->> 'passages', '1'), v_fact ->> 'vector');
        p_memory.embedding := p_event.entry;
        p_memory.embedded_at := p_event.place;
    END IF;
    RETURN p_memory;
END
$$;
