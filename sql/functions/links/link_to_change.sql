-- The link that a request names, if any, once the reads and acts that rest on its present state have ended.
CREATE OR REPLACE FUNCTION link_to_change(p_req request) RETURNS link
LANGUAGE plpgsql AS $$
DECLARE
    v_link link;
BEGIN
    IF p_req.args ? 'link' THEN
        PERFORM exclude_requests(p_req.tenant, 'link/' || (p_req.args ->> 'link'));
        SELECT * INTO v_link FROM link WHERE tenant = p_req.tenant AND id = (p_req.args ->> 'link')::uuid;
        IF NOT FOUND AND p_req.operation <> 'note_link' THEN
            PERFORM refuse('link_not_found');
        ELSIF v_link.revoked THEN
            PERFORM refuse('link_not_active', 'it has been revoked', '{"hint": "That is final. Propose a new link."}');
        END IF;
    END IF;
    RETURN v_link;
END
$$;
