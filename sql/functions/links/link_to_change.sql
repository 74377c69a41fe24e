-- The link that a request names, if any, once the reads and acts that rest on its present state have ended.
CREATE OR REPLACE FUNCTION link_to_change(p_req request) RETURNS link
LANGUAGE plpgsql AS $$
DECLARE
    v_link link;
BEGIN
    IF p_req.args ? 'link' THEN
        IF p_req.operation <> 'note_link'
            AND NOT EXISTS (SELECT FROM links_of(p_req) l WHERE l.id = (p_req.args ->> 'link')::uuid) THEN
            PERFORM refuse('link_not_found');
        END IF;
        PERFORM exclude_requests(p_req.tenant, 'link/' || (p_req.args ->> 'link'));
        SELECT * INTO v_link FROM link WHERE tenant = p_req.tenant AND id = (p_req.args ->> 'link')::uuid;
        IF v_link.revoked THEN
            PERFORM refuse('link_not_active', 'it has been revoked', '{"hint": "That is final. Propose a new link."}');
        END IF;
    END IF;
    RETURN v_link;
END
$$;
