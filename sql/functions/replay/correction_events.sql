CREATE OR REPLACE FUNCTION correction_events(p_base event, p_item integer, p_fact jsonb, p_edge jsonb) RETURNS event[]
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_fact constant jsonb := p_fact || jsonb_build_object('state', p_edge -> 'state');
    v_is_named constant boolean := p_edge -> 'old' = p_fact -> 'supersedes';
BEGIN
    IF (p_edge -> 'new' = p_fact -> 'id' AND CASE p_edge ->> 'state'
        WHEN 'dispute' THEN v_is_named WHEN 'effective' THEN p_fact ->> 'label' = 'unverified' END) IS NOT TRUE THEN
        PERFORM fail('bad_supersession', 'the correction is unrecorded, misdirected, or not clean');
    END IF;
    RETURN ARRAY[event_on(p_base, p_edge ->> 'old', p_item, 'corrected', v_fact)]
        || CASE WHEN NOT v_is_named THEN ARRAY[event_on(p_base, p_fact ->> 'supersedes', p_item, 'named', v_fact)] END;
END
$$;
