CREATE OR REPLACE FUNCTION check_connection_request(p_args jsonb) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    v_relation constant text := p_args ->> 'relation';
    v_problem constant text := CASE
        WHEN v_relation = 'explore' AND (p_args ? 'sentence' OR NOT p_args ? 'anchor_entity_id')
            THEN 'explore needs anchor_entity_id, and takes no sentence'
        WHEN v_relation IN ('before', 'after') AND (p_args ? 'reference_time') = (p_args ? 'anchor_event_id')
            THEN v_relation || ' needs exactly one of reference_time and anchor_event_id'
        WHEN v_relation NOT IN ('before', 'after') AND p_args ? 'reference_time'
            THEN 'reference_time goes only with before and after'
        WHEN NOT p_args ?| '{sentence,anchor_entity_id,anchor_event_id}'
            THEN 'give a sentence, anchor_entity_id or anchor_event_id'
    END;
BEGIN
    IF v_problem IS NOT NULL THEN
        PERFORM refuse('invalid_argument', v_problem);
    END IF;
END
$$;
