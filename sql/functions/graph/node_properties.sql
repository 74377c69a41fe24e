-- The wanted properties of nodes of one kind. Whatever its own ledger says, a partner's memory is external here.
CREATE OR REPLACE FUNCTION node_properties(p_walk walk, p_kind text, p_ids text[], p_wanted text[])
RETURNS TABLE (id text, properties jsonb)
LANGUAGE plpgsql SET enable_nestloop = on AS $$
BEGIN
    PERFORM in_time(p_walk.deadline);
    IF p_kind = 'event' THEN
        RETURN QUERY
        SELECT e.memory::text, e.properties || (
            jsonb_build_object('side', s.name)
                || CASE s.name WHEN 'home' THEN '{}' ELSE '{"origin": "external"}'::jsonb END
        ) - ARRAY(SELECT p FROM unnest('{side,origin}'::text[]) p WHERE p <> ALL (p_wanted))
        FROM unnest(p_walk.sides) s, event_properties_in(s.scope, p_ids::uuid[], p_wanted) e;
    ELSIF p_kind = 'entity' THEN
        RETURN QUERY SELECT * FROM entity_properties(p_walk, p_ids, p_wanted);
    ELSE
        RETURN QUERY
        SELECT node, jsonb_build_object('name', substr(node, strpos(node, ':') + 1))
            || CASE WHEN 'side' = ANY (p_wanted) THEN jsonb_build_object('side', split_part(node, ':', 1)) ELSE '{}' END
        FROM unnest(p_ids) node;
    END IF;
END
$$;
