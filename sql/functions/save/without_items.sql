-- A request is copied whenever it is passed on, so the stages get it without the bulk. args.items becomes their number.
CREATE OR REPLACE FUNCTION without_items(p_req request) RETURNS request
LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
    p_req.args := p_req.args || jsonb_build_object('items', jsonb_array_length(p_req.args -> 'items'));
    p_req.attachments := NULL;
    p_req.vectors := NULL;
    RETURN p_req;
END
$$;
