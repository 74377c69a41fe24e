-- The notary's key lies in the database, so a rule's label can lower trust and never restore it.
CREATE OR REPLACE FUNCTION after_label(p_memory replayed, p_event event) RETURNS replayed
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_label constant label := p_event.fact ->> 'label';
    v_n constant integer := coalesce(cardinality(p_memory.labels), 0) + 1;
    v_hash constant bytea := label_hash(
        p_memory.id, p_memory.content, p_event.entry, (p_memory.labels[v_n - 1]).hash, v_label::text);
BEGIN
    IF (CASE
        WHEN v_n = 1 THEN v_label = p_memory.label AND v_label BETWEEN 'unverified' AND 'poison_likely'
        WHEN p_event.kind = 'reviewed' THEN could_read(p_event.sender, p_memory)
            AND ((p_event.sender).origin <> 'external' OR p_memory.origin = 'external')
        ELSE v_label > p_memory.label AND v_label BETWEEN 'disputed' AND 'poison_likely'
            AND coalesce(p_event.fact ->> 'whose', p_memory.writer) = p_memory.writer
    END) IS NOT TRUE THEN
        PERFORM fail(
            'bad_label', format('this entry could not take that memory from %s to %s', p_memory.label, v_label));
    ELSIF p_event.fact ->> 'hash' IS DISTINCT FROM hex(v_hash) THEN
        PERFORM fail('bad_label', 'the label does not extend the memory''s chain');
    END IF;
    p_memory.label := v_label;
    p_memory.labels := p_memory.labels || ROW(
        p_memory.id, p_event.entry, v_n, v_label, p_memory.tenant, v_hash,
        texts(p_event.fact -> 'reasons'))::amber_core.label_event;
    RETURN p_memory;
END
$$;
