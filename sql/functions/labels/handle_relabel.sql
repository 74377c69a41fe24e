-- The reviewer's own signature names every memory, so that the notary's key alone can never clear one.
CREATE OR REPLACE FUNCTION handle_relabel(p_req request) RETURNS reply
LANGUAGE plpgsql AS $$
DECLARE
    v_first constant uuid := p_req.args ->> 'memory';
    v_id uuid;
    v_memory standing;
    v_facts jsonb[];
BEGIN
    IF is_distrusted(p_req) THEN
        PERFORM refuse('distrusted');
    END IF;
    PERFORM refuse_secrets(p_req.args ->> 'reason');
    FOR v_id IN SELECT DISTINCT unnest(v_first || texts(p_req.args -> 'also')::uuid[]) ORDER BY 1 LOOP
        SELECT * INTO v_memory FROM standing WHERE tenant = p_req.tenant AND id = v_id;
        IF NOT FOUND OR NOT may_read(p_req.caller, v_memory) THEN
            PERFORM refuse('not_found', v_id::text);
        ELSIF (p_req.caller).origin = 'external' AND v_memory.origin > 'external' THEN
            PERFORM refuse('origin_too_low', v_id::text);
        END IF;
        v_facts := v_facts || append_label(p_req, v_id, (p_req.args ->> 'label')::label,
            ARRAY[CASE v_id WHEN v_first THEN 'reviewed' ELSE 'reviewed_paraphrase' END]);
    END LOOP;
    RETURN ROW(jsonb_build_object('labels', v_facts), null)::reply;
END
$$;
