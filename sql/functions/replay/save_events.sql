-- An item also leaves events with the memories that it derives from or corrects, where it is held against them.
CREATE OR REPLACE FUNCTION save_events(p_base event, p_body jsonb, p_effect jsonb) RETURNS event[]
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_items constant jsonb := p_body -> 'items';
    v_facts constant jsonb := p_effect -> 'memories';
    v_edges constant jsonb := coalesce(p_effect -> 'supersessions', '[]');
    v_corrections integer := 0;
    v_fact jsonb;
    v_events event[] := '{}';
BEGIN
    IF jsonb_array_length(v_items) IS DISTINCT FROM jsonb_array_length(v_facts) THEN
        PERFORM fail('bad_memory', 'the verdict does not have one fact for each item');
    END IF;
    FOR v_n IN 0..jsonb_array_length(v_items) - 1 LOOP
        CONTINUE WHEN v_facts -> v_n ? 'refused';
        v_fact := saved_fact(p_base.sender, v_items -> v_n, v_facts -> v_n)
            || jsonb_build_object('model', p_body -> 'model');
        v_events := v_events || event_on(
            p_base, v_fact ->> 'id', v_n, CASE WHEN v_fact ? 'repeat' THEN 'repeated' ELSE 'saved' END, v_fact);
        FOR v_source IN 0..coalesce(jsonb_array_length(v_fact -> 'derived_from'), 0) - 1 LOOP
            v_events := v_events
                || event_on(p_base, v_fact -> 'derived_from' ->> v_source, v_n, 'cited', v_facts -> v_n);
        END LOOP;
        IF v_fact ? 'supersedes' AND NOT v_fact ? 'repeat' THEN
            v_events := v_events || correction_events(p_base, v_n, v_fact, v_edges -> v_corrections);
            v_corrections := v_corrections + 1;
        END IF;
    END LOOP;
    IF v_corrections <> jsonb_array_length(v_edges) THEN
        PERFORM fail('bad_supersession', 'the writer did not ask for that correction');
    END IF;
    RETURN v_events;
END
$$;
