CREATE OR REPLACE FUNCTION validate_item(
    p_req request, p_item integer, p_fields jsonb, p_attachment bytea, p_numbers real[]
) RETURNS draft
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_end integer;
    v_details text;
    v_draft draft;
BEGIN
    IF length(p_attachment) > 1048576 THEN  -- far past both limits, so not worth reading
        PERFORM refuse('too_large', 'an item has up to 50000 characters of text and 128 KiB of details');
    END IF;
    PERFORM check_attachment(p_attachment, p_fields ->> 'content');
    v_end := position('\x00'::bytea IN substr(p_attachment, 17));
    IF v_end = 0 THEN
        PERFORM refuse('bad_attachment', 'no zero byte ends the details');
    ELSIF v_end > 131072 THEN
        PERFORM refuse('too_large', 'the metadata and other details are over 128 KiB');
    END IF;
    v_draft.item := p_item;
    v_draft.fields := checked_fields(p_fields, item_fields(), '{}', '');
    v_draft.space := coalesce(v_draft.fields ->> 'space', 'default');
    v_draft.derived_from := texts(v_draft.fields -> 'derived_from');
    v_draft.digest := unhex(p_fields ->> 'content');
    v_draft.salt := substr(p_attachment, 1, 16);

    v_details := read_text(substr(p_attachment, 17, v_end - 1), 'the details');
    v_draft.details := checked_fields(read_object(v_details, 'the details'), detail_fields(), '{}', '');
    v_draft.written := v_details;
    v_draft.text := read_text(substr(p_attachment, 17 + v_end), 'the text');
    IF length(v_draft.text) > 50000 THEN
        PERFORM refuse('too_large', format('text has %s characters, and the limit is 50000', length(v_draft.text)),
            '{"field": "text"}');
    END IF;
    IF v_draft.fields ? 'vector' THEN
        v_draft.vectors := read_vectors(p_req.policy, p_numbers, v_draft.salt, v_draft.fields ->> 'vector');
    END IF;
    RETURN v_draft;
END
$$;
