-- What an accepted entry did to memories. What can be told from the entry alone is checked here.
CREATE OR REPLACE FUNCTION entry_events(
    p_entry entry, p_place bigint, p_effect jsonb, p_sender identity, p_policy jsonb
)
RETURNS event[] LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_base event;
    v_body jsonb;
BEGIN
    IF p_entry.operation NOT IN ('save', 'embed', 'reverse_supersession', 'outcome', 'consensus', 'reweight')
        AND NOT p_effect ? 'labels' THEN
        RETURN '{}';
    END IF;
    v_base := ROW(
        NULL, p_place, NULL, p_entry.id, p_entry.decided_at, p_entry.operation, p_sender.name, p_sender, NULL);
    v_body := jsonb_strip_nulls(p_entry.body::jsonb);
    RETURN CASE p_entry.operation
        WHEN 'save' THEN save_events(v_base, v_body, p_effect)
        WHEN 'embed' THEN listed_events(v_base, v_body -> 'items', 'embedded', v_body - 'items')
        WHEN 'reverse_supersession' THEN ARRAY[event_on(
            v_base, p_effect #>> '{supersessions,0,old}', 0, 'reversed', v_body || (p_effect #> '{supersessions,0}'))]
        WHEN 'outcome' THEN ARRAY[vote_event(v_base, v_body, p_effect)]
        WHEN 'consensus' THEN listed_events(
            v_base, v_body -> 'findings', 'surveyed', jsonb_build_object('lane', consensus_is_on(p_policy -> 'policy')))
        WHEN 'reweight' THEN ARRAY[reweight_event(
            v_base, v_body, p_effect, request_hash(p_entry.envelope, p_entry.signature), p_policy)]
    END || label_events(v_base, v_body, p_effect, p_policy -> 'distrusted');
END
$$;
