-- A page of one space in the order of saving. `after` is the last memory of the page before.
CREATE OR REPLACE FUNCTION handle_list(p_req request) RETURNS reply
LANGUAGE plpgsql AS $$
DECLARE
    v_scope constant scope := scope_for(p_req, ARRAY[p_req.args ->> 'space']);
    v_limit constant integer := p_req.args ->> 'limit';
    v_newest constant boolean := p_req.args -> 'newest_first';
    v_after standing;
    v_ids uuid[];
    v_reply reply;
BEGIN
    SELECT * INTO v_after FROM standing
    WHERE tenant = p_req.tenant AND id = (p_req.args ->> 'after')::uuid AND space = v_scope.spaces[1]
        AND class <= v_scope.class;
    IF NOT FOUND AND p_req.args ? 'after' THEN
        PERFORM refuse('not_found', 'after names no memory in this space');
    END IF;
    -- Planned for each call: the direction and the thread decide which index serves.
    EXECUTE format($sql$
        SELECT ARRAY(
            SELECT s.id FROM standing s
            WHERE s.tenant = ($1).tenant AND s.space = ($1).spaces[1] AND in_scope($1, s)
                AND ($2 IS NULL OR s.thread = $2) AND ($3 IS NULL OR (s.ord %1$s= $3 AND (s.ord, s.id) %1$s ($3, $4)))
                AND ($5 OR s.successor IS NULL OR NOT is_in_sight($1, s.successor))
            ORDER BY s.ord %2$s, s.id %2$s LIMIT $6)
        $sql$, CASE WHEN v_newest THEN '<' ELSE '>' END, CASE WHEN v_newest THEN 'DESC' END)
    INTO v_ids
    USING v_scope, p_req.args ->> 'thread', v_after.ord, v_after.id,
        (p_req.args -> 'include_superseded')::boolean, v_limit + 1;

    v_reply := disclose(p_req, v_scope, v_ids[:v_limit], NULL, lineage_extras(v_scope, v_ids[:v_limit]));
    v_reply.answer := v_reply.answer
        || jsonb_build_object('next', CASE WHEN cardinality(v_ids) > v_limit THEN v_ids[v_limit] END);
    RETURN v_reply;
END
$$;
