-- An acceptance names the hash of the proposal, so the second owner signs the very terms that the first did.
CREATE OR REPLACE FUNCTION handle_decide_link(p_req request) RETURNS reply
LANGUAGE plpgsql AS $$
DECLARE
    v_link constant link := link_to_change(p_req);
BEGIN
    IF p_req.args ->> 'decision' = 'accept' THEN
        IF NOT p_req.args ? 'offer' THEN
            PERFORM refuse('invalid_argument', 'offer is required; the list of links has it');
        ELSIF p_req.args ->> 'offer' <> v_link.offer THEN
            PERFORM refuse('contract_version_too_old', 'the version on offer is ' || v_link.version);
        END IF;
    END IF;
    RETURN sign_link(p_req, v_link, p_req.args);
END
$$;
