-- Refuses a query. p_allowed maps each allowed_* field to an object whose keys are the names that would have done.
CREATE OR REPLACE FUNCTION reject_plan(p_blocked_by text, p_detail text, p_hint text, p_allowed jsonb DEFAULT '{}')
RETURNS void
LANGUAGE sql AS $$
    SELECT refuse('invalid_graph_query', p_detail, jsonb_build_object('blocked_by', p_blocked_by, 'hint', p_hint) || (
        SELECT jsonb_object_agg(key, ARRAY(SELECT n FROM jsonb_object_keys(value) n WHERE n NOT LIKE '#%' ORDER BY n))
        FROM jsonb_each(p_allowed || jsonb_build_object('allowed_relations', graph_relations()))))
$$;
