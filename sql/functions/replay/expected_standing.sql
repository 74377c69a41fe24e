-- The row of standing that the ledger and the memory's details give; its entities are the graph's to check.
CREATE OR REPLACE FUNCTION expected_standing(p_memory replayed, p_details jsonb, p_secret bytea, p_model_since bigint)
RETURNS standing LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_row standing;
BEGIN
    v_row.tenant := p_memory.tenant;
    v_row.id := p_memory.id;
    v_row.space := p_memory.space;
    v_row.ord := p_memory.ord;
    v_row.at := coalesce((p_details ->> 'at')::timestamptz, p_memory.saved_at);
    v_row.saved_at := p_memory.saved_at;
    v_row.writer := p_memory.writer;
    v_row.class := p_memory.class;
    v_row.origin := p_memory.origin;
    v_row.label := p_memory.label;
    v_row.weight := p_memory.weight;
    v_row.successor := p_memory.successor;
    v_row.embedding := CASE WHEN p_memory.embedded_at > p_model_since THEN p_memory.embedding END;
    v_row.seal := seal_of(p_secret, p_memory.id, p_memory.content, p_memory.label);
    v_row.thread := p_details ->> 'thread';
    v_row.speaker := p_details ->> 'speaker';
    v_row.tags := texts(p_details -> 'tags');
    v_row.derived_from := p_memory.derived_from;
    v_row.metadata := p_details -> 'metadata';
    v_row.entities := '{}';
    RETURN v_row;
END
$$;
