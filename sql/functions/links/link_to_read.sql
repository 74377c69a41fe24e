-- The link that a read names, if it is open inbound and the tenant has a call to spare.
CREATE OR REPLACE FUNCTION link_to_read(p_req request) RETURNS link
LANGUAGE plpgsql AS $$
DECLARE
    v_link link;
    v_obstacle text;
BEGIN
    SELECT * INTO v_link FROM links_of(p_req) l
    WHERE l.id = (p_req.args ->> 'link')::uuid AND linked_spaces(l, p_req.caller) IS NOT NULL;
    IF NOT FOUND THEN
        PERFORM refuse(CASE WHEN EXISTS (SELECT FROM links_of(p_req)) THEN 'link_not_found' ELSE 'no_links' END);
    END IF;
    v_obstacle := link_obstacle(v_link, 'inbound');
    IF v_obstacle IS NOT NULL THEN
        PERFORM refuse(v_obstacle, CASE v_obstacle WHEN 'link_not_active' THEN 'it is ' || link_status(v_link) END);
    END IF;
    FOR v_slot IN 1..policy_value(p_req.policy, 'link_calls')::integer LOOP
        IF pg_try_advisory_xact_lock(lock_key(p_req.tenant, 'link call/' || v_slot)) THEN
            RETURN v_link;
        END IF;
    END LOOP;
    PERFORM refuse('busy', 'this tenant''s limit, the setting link_calls, is reached');
END
$$;
