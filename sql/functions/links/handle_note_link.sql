CREATE OR REPLACE FUNCTION handle_note_link(p_req request) RETURNS reply
LANGUAGE plpgsql AS $$
DECLARE
    v_link constant link := record_link_act(
        p_req, link_to_change(p_req), (p_req.args ->> 'link')::uuid, p_req.args ->> 'request', NULL);
BEGIN
    RETURN ROW(jsonb_build_object('link', v_link.id, 'act', v_link.acts), NULL)::reply;
END
$$;
