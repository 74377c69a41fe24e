-- One event for each fact in a list, with what they have in common.
CREATE OR REPLACE FUNCTION listed_events(p_base event, p_facts jsonb, p_kind text, p_common jsonb) RETURNS event[]
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_events event[] := '{}';
BEGIN
    FOR v_n IN 0..coalesce(jsonb_array_length(p_facts), 0) - 1 LOOP
        v_events := v_events || event_on(  -- after every item of a save
            p_base, p_facts -> v_n ->> 'memory', 1000000 + v_n, p_kind, (p_facts -> v_n) || p_common);
    END LOOP;
    RETURN v_events;
END
$$;
