-- The events that a walk starts from, always at home, with their rank in hops.
CREATE OR REPLACE FUNCTION anchors_of(p_walk walk, p_anchor jsonb) RETURNS SETOF edge
LANGUAGE plpgsql SET enable_nestloop = on AS $$
DECLARE
    v_scope constant scope := p_walk.sides[1].scope;
    v_most constant integer := coalesce(
        (p_anchor -> 'k')::integer, CASE WHEN p_anchor ? 'text' THEN 5 ELSE p_walk.budget END);
    v_ids uuid[];
BEGIN
    IF p_anchor ? 'text' THEN
        -- A request has one vector, and it is the first anchor's.
        v_ids := ARRAY(SELECT id FROM search_memories(
            v_scope, p_anchor ->> 'text', CASE WHEN p_anchor -> 'first' = 'true' THEN p_walk.vector END, v_most));
    ELSIF p_anchor ? 'ids' THEN
        v_ids := current_versions(v_scope, texts(p_anchor -> 'ids')::uuid[]);
    ELSE
        p_walk.sides := p_walk.sides[:1];
        v_ids := ARRAY(SELECT memory FROM sightings(p_walk, ARRAY[entity_key(p_anchor ->> 'entity')], v_most + 1));
    END IF;
    RETURN QUERY
    SELECT e.* FROM unnest(v_ids[:v_most]) WITH ORDINALITY a (id, rank), edge_to(NULL, a.id::text, p_hops => a.rank) e
    UNION ALL SELECT * FROM cut_by('fan_out', cardinality(v_ids) > v_most AND NOT p_anchor ? 'k');
END
$$;
