CREATE OR REPLACE FUNCTION handle_set_nickname(p_req request) RETURNS reply
LANGUAGE plpgsql AS $$
DECLARE
    v_author constant text := coalesce(p_req.args ->> 'author', (p_req.caller).name);
    v_nickname constant text := one_line(p_req.args -> 'nickname') #>> '{}';
    v_revision integer;
BEGIN
    IF NOT manages_cards(p_req.caller, v_author) THEN
        PERFORM refuse('not_granted', 'only an operator or a reviewer of every space can name another author');
    ELSIF NOT EXISTS (SELECT FROM identity WHERE tenant = p_req.tenant AND name = v_author) THEN
        PERFORM refuse('not_enrolled', v_author);
    END IF;
    PERFORM check_publishable(p_req.tenant, jsonb_build_object('nickname', v_nickname));
    INSERT INTO nickname AS n (tenant, author, revision, nickname) VALUES (p_req.tenant, v_author, 1, v_nickname)
    ON CONFLICT (tenant, author) DO UPDATE SET revision = n.revision + 1, nickname = excluded.nickname
    RETURNING n.revision INTO v_revision;
    RETURN ROW(jsonb_build_object('author', v_author, 'revision', v_revision), NULL)::reply;
END
$$;
