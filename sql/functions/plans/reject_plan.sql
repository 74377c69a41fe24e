-- Refuses a query. p_allowed maps each allowed_* field to an object whose keys are the names that would have done.
-- Where the hint names such a field, the names themselves are put in.
CREATE OR REPLACE FUNCTION reject_plan(p_blocked_by text, p_detail text, p_hint text, p_allowed jsonb DEFAULT '{}')
RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    v_extra jsonb := jsonb_build_object('blocked_by', p_blocked_by);
    v_field text;
    v_names text[];
BEGIN
    FOR v_field, v_names IN
        SELECT key, ARRAY(SELECT n FROM jsonb_object_keys(value) n WHERE n NOT LIKE '#%' ORDER BY n)
        FROM jsonb_each(p_allowed || jsonb_build_object('allowed_relations', graph_relations()))
    LOOP
        v_extra := v_extra || jsonb_build_object(v_field, v_names);
        p_hint := replace(p_hint, v_field, '[' || array_to_string(v_names, ', ') || ']');
    END LOOP;
    PERFORM refuse('invalid_graph_query', p_detail, v_extra || jsonb_build_object('hint', p_hint));
END
$$;
