-- Checks an authenticated request against its operation's declaration and the caller's grant, and runs the handler.
CREATE OR REPLACE FUNCTION decide(p_req request, p_body text, p_attachments bytea[], p_vectors real[]) RETURNS reply
LANGUAGE plpgsql AS $$
DECLARE
    v_operation operation;
    v_body jsonb;
    v_private text := '{}';
    v_reply reply;
BEGIN
    SELECT * INTO v_operation FROM operation WHERE name = p_req.operation;
    IF NOT FOUND THEN
        PERFORM refuse('unknown_operation', p_req.operation);
    ELSIF NOT may(p_req.caller, v_operation.capability) THEN
        PERFORM refuse('not_granted', format('%s needs the right to %s', p_req.operation, v_operation.capability));
    ELSIF pg_column_size(p_attachments) > 64 * 1048576 OR cardinality(p_attachments) > 1001
        OR cardinality(p_vectors) > 16 * 1048576 THEN
        PERFORM refuse('too_large', 'a request carries at most 1,001 attachments, 64 MiB, and 64 MiB of vectors');
    END IF;

    v_body := read_object(p_body, 'the body');
    IF v_body ? 'private' THEN
        -- The private attachment, if there is one, comes first.
        PERFORM check_attachment(p_attachments[1], v_body ->> 'private');
        p_req.salt := substr(p_attachments[1], 1, 16);
        v_private := read_text(substr(p_attachments[1], 17), 'the private attachment');
        p_attachments := p_attachments[2:];
    END IF;
    p_req.args := read_arguments(v_operation, v_body - 'private', read_object(v_private, 'the private attachment'));
    p_req.attachments := p_attachments;
    p_req.vectors := p_vectors;

    IF (p_req.args ? 'model' OR cardinality(p_vectors) > 0) AND v_operation.fields ? 'model'
        AND p_req.args ->> 'model' IS DISTINCT FROM p_req.policy #>> '{model,id}' THEN
        PERFORM refuse('model_mismatch', 'this tenant uses ' || (p_req.policy #>> '{model,name}'));
    ELSIF p_req.args ? 'vector' THEN
        p_req.vector := (read_vectors(p_req.policy, p_vectors, p_req.salt, p_req.args ->> 'vector'))[1];
    END IF;
    IF v_operation.keeps_private AND p_req.salt IS NOT NULL THEN
        INSERT INTO attachment (tenant, entry, salt, fields)
        VALUES (p_req.tenant, p_req.entry, p_req.salt, v_private::json);
    END IF;

    -- EXECUTE plans anew each time, which the two busiest operations can do without.
    CASE p_req.operation
        WHEN 'save' THEN v_reply := handle_save(p_req);
        WHEN 'recall' THEN v_reply := handle_recall(p_req);
        ELSE EXECUTE format('SELECT * FROM %I($1)', 'handle_' || p_req.operation) INTO v_reply USING p_req;
    END CASE;
    IF v_reply.effect ? 'hits' THEN
        PERFORM note_shown(p_req, v_reply);
    END IF;
    RETURN v_reply;
END
$$;
