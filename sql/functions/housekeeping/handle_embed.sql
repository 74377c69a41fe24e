-- Earlier vectors stay as evidence. Each digest takes the memory's own salt, as in a save.
CREATE OR REPLACE FUNCTION handle_embed(p_req request) RETURNS reply
LANGUAGE plpgsql AS $$
DECLARE
    v_numbers constant real[] := p_req.vectors;
    v_size constant integer := p_req.policy #>> '{model,dimensions}';
    v_used integer := 0;
    v_item record;
    v_space text;
    v_ids uuid[] := '{}';
BEGIN
    p_req.vectors := NULL;
    FOR v_item IN
        SELECT i.*, (SELECT salt FROM memory WHERE tenant = p_req.tenant AND id = i.memory)
        FROM jsonb_to_recordset(p_req.args -> 'items') i (memory uuid, vector text, passages integer)
    LOOP
        UPDATE standing SET embedding = p_req.entry WHERE tenant = p_req.tenant AND id = v_item.memory
        RETURNING space INTO v_space;
        IF NOT FOUND OR v_item.memory = ANY (v_ids) THEN
            PERFORM refuse('not_found', v_item.memory::text);
        END IF;
        PERFORM keep_vectors(p_req, v_item.memory, v_space, read_vectors(
            p_req.policy, v_numbers[v_used + 1:v_used + v_item.passages * v_size], v_item.salt, v_item.vector));
        v_used := v_used + v_item.passages * v_size;
        v_ids := v_ids || v_item.memory;
    END LOOP;
    IF v_used <> cardinality(v_numbers) THEN
        PERFORM refuse('bad_vector', format('%s numbers came, and the items name %s', cardinality(v_numbers), v_used));
    END IF;
    DELETE FROM unembedded WHERE tenant = p_req.tenant AND memory = ANY (v_ids);
    PERFORM index_vectors(p_req.tenant, v_ids);
    RETURN ROW('{}', NULL)::reply;
END
$$;
