-- A save has eight stages:
--   admit_items     1. validate   2. authorise   3. quality gate
--   save_item       4. route by novelty   5. persist   6. keep the vectors   7. label
--   index_memories  8. encode cues
-- A batch is the same as its items saved one by one, except that it is one entry, and all or nothing.
CREATE OR REPLACE FUNCTION handle_save(p_req request) RETURNS reply
LANGUAGE plpgsql AS $$
DECLARE
    v_drafts constant draft[] := admit_items(p_req);  -- 1 to 3
    v_draft draft;
    v_saved reply;
    v_facts jsonb[];
    v_answers jsonb[];
    v_new uuid[];
BEGIN
    p_req := without_items(p_req);
    FOREACH v_draft IN ARRAY v_drafts LOOP
        v_saved := save_item(p_req, v_draft);  -- 4 to 7
        v_facts := v_facts || v_saved.effect;
        v_answers := v_answers || v_saved.answer;
        IF NOT v_saved.answer ?| '{refused,repeat}' THEN
            v_new := v_new || (v_saved.answer ->> 'id')::uuid;
        END IF;
    END LOOP;
    IF v_new IS NOT NULL THEN
        PERFORM index_memories(p_req.tenant, v_new);  -- 8
        IF cardinality(v_drafts) = 1 AND NOT v_draft.fields ? 'supersedes' THEN
            v_answers[1] := v_answers[1] || jsonb_build_object('may_correct', may_correct(p_req, v_new[1], v_draft));
        END IF;
    END IF;
    RETURN ROW(merge_facts(v_facts), jsonb_build_object('memories', v_answers))::reply;
END
$$;
