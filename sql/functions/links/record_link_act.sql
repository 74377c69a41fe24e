-- Applies the request to this tenant's row.
CREATE OR REPLACE FUNCTION record_link_act(p_req request, p_link link, p_id uuid, p_request text, p_signer text)
RETURNS link
LANGUAGE plpgsql AS $$
DECLARE
    v_link constant link := link_after(p_link, p_req.tenant, p_id, p_req.args, p_request, p_signer);
BEGIN
    DELETE FROM link WHERE tenant = p_req.tenant AND id = p_id;
    INSERT INTO link SELECT v_link.*;
    RETURN v_link;
END
$$;
