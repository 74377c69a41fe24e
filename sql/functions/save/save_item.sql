-- Stages 4 to 7 of handle_save, for one admitted item.
CREATE OR REPLACE FUNCTION save_item(p_req request, p_draft draft) RETURNS reply
LANGUAGE plpgsql AS $$
DECLARE
    v_fact jsonb;
    v_facts jsonb[];
    v_edge jsonb;
    v_last bigint;
BEGIN
    IF p_draft.refusal IS NOT NULL THEN
        RETURN ROW(
            jsonb_build_object('memories', ARRAY[jsonb_build_object('refused', p_draft.refusal -> 'code')]),
            jsonb_build_object('refused', word_refusal(p_draft.refusal)))::reply;
    END IF;

    -- 4 and 5. A repeat has the id of a memory that is already there, and is only another occurrence of it.
    p_draft.id := memory_id(p_req, p_draft);
    IF NOT persist(p_req, p_draft) THEN
        v_fact := note_occurrence(p_req, p_draft);
        RETURN ROW(jsonb_build_object('memories', ARRAY[v_fact]), v_fact)::reply;
    END IF;

    -- 6. Vectors.
    PERFORM keep_vectors(p_req, p_draft.id, p_draft.space, p_draft.vectors);

    -- 7. The label: the rules give it, a disputed correction lowers it, and the memory takes its standing with it.
    p_draft := classify(p_req, p_draft);
    IF p_draft.fields ? 'supersedes' THEN
        v_edge := supersede(p_req, p_draft);
        IF v_edge ->> 'state' = 'dispute' AND p_draft.label < 'disputed' THEN
            p_draft.label := 'disputed';
            p_draft.reasons := p_draft.reasons || 'disputed_correction'::text;
        END IF;
        v_facts := ARRAY[jsonb_build_object('supersessions', ARRAY[v_edge])];
    END IF;

    v_fact := jsonb_build_object(
        'id', p_draft.id, 'origin', p_draft.origin, 'classification', p_draft.class, 'label', p_draft.label);
    p_draft.ord := usual_ord(p_req.at, p_draft.item);
    -- After whatever is already in the space, even if the clock has stepped back.
    v_last := (
        SELECT max(ord) FROM standing WHERE tenant = p_req.tenant AND space = p_draft.space AND ord >= p_draft.ord);
    IF v_last IS NOT NULL THEN
        p_draft.ord := v_last + 1;
        v_fact := v_fact || jsonb_build_object('ord', p_draft.ord::text);
    END IF;
    v_facts := v_facts || jsonb_build_object('memories', ARRAY[v_fact], 'labels', ARRAY[stand(p_req, p_draft)]);
    v_facts := v_facts || label_patterns(p_req, p_draft);
    RETURN ROW(
        merge_facts(v_facts),
        v_fact || jsonb_strip_nulls(jsonb_build_object('supersession', v_edge -> 'state'))
            || CASE WHEN p_draft.details #> '{entities,0}' IS NULL THEN '{}' ELSE suggest_at_save(p_req, p_draft) END
    )::reply;
END
$$;
