-- A page of the memories of an entity and its aliases, from since up to but not including until.
CREATE OR REPLACE FUNCTION entity_page(p_req request, p_oldest_first boolean) RETURNS reply
LANGUAGE plpgsql AS $$
DECLARE
    v_walk constant walk := open_walk(p_req);
    v_keys constant text[] := with_aliases(v_walk.sides[1].scope, p_req.args ->> 'entity');
    v_offset constant integer := p_req.args -> 'offset';
    v_limit constant integer := p_req.args -> 'limit';
    v_ids uuid[];
    v_reply reply;
    v_views jsonb;
BEGIN
    v_ids := ARRAY(
        SELECT memory FROM sightings(
            v_walk, v_keys, v_offset + v_limit + 1, p_oldest_first,
            ROW(coalesce(p_req.args ->> 'since', '-infinity')::timestamptz, 0)::moment,
            ROW(coalesce(p_req.args ->> 'until', 'infinity')::timestamptz, 0)::moment)
        GROUP BY at, ord, memory
        ORDER BY CASE WHEN p_oldest_first THEN at END, CASE WHEN p_oldest_first THEN ord END, at DESC, ord DESC
        OFFSET v_offset LIMIT v_limit + 1);
    v_reply := disclose_walk(p_req, v_walk, v_ids[:v_limit]);
    v_views := node_views(v_walk, 'event', v_ids[:v_limit]::text[]);
    v_reply.answer := v_reply.answer - 'hits' || jsonb_build_object(
        'entity', (
            SELECT jsonb_build_object('id', entity, 'name', name, 'type', kind) FROM spellings(v_walk, v_keys)
            ORDER BY array_position(v_keys, entity) LIMIT 1),
        'aliases', v_keys[2:],
        'memories', ARRAY(SELECT v_views -> (hit ->> 'id') FROM jsonb_array_elements(v_reply.answer -> 'hits') hit),
        'next_offset', CASE WHEN cardinality(v_ids) > v_limit THEN v_offset + v_limit END);
    RETURN v_reply;
END
$$;
