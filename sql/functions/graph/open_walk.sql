-- The ground for a request. With no spaces named it is those of the anchor events, so that a query from a hint runs as
-- it is; failing that the link's, or the default space.
CREATE OR REPLACE FUNCTION open_walk(p_req request, p_anchors uuid[] DEFAULT '{}') RETURNS walk
LANGUAGE plpgsql AS $$
DECLARE
    v_spaces text[] := texts(p_req.args -> 'spaces');
    v_link link;
    v_walk walk;
BEGIN
    v_walk.deadline := p_req.at + interval '10 s';
    v_walk.budget := coalesce((p_req.args -> 'budget')::integer, CASE WHEN p_req.args ? 'link' THEN 1000 ELSE 2000 END);
    v_walk.vector := p_req.vector;
    IF v_spaces IS NULL AND p_anchors <> '{}' THEN
        SELECT array_agg(s.space) INTO v_spaces FROM standing s
        WHERE s.tenant = p_req.tenant AND s.id = ANY (p_anchors) AND may_read(p_req.caller, s)
            AND in_scope(ROW(s.tenant, ARRAY[s.space], s.class, false, 'infinity', NULL)::scope, s);
    END IF;
    IF p_req.args ? 'link' THEN
        v_link := link_to_read(p_req);
        v_walk.link := v_link.id;
        v_walk.version := v_link.version;
        v_walk.sides := ARRAY[remote_side(p_req, v_link)];
        v_spaces := coalesce(v_spaces, linked_spaces(v_link, p_req.caller));
    END IF;
    v_spaces := distinct_in_order(coalesce(v_spaces, '{default}'));
    v_walk.sides := ROW('home', scope_for(p_req, v_spaces), NULL, NULL)::side || v_walk.sides;
    RETURN v_walk;
END
$$;
