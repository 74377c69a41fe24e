CREATE OR REPLACE FUNCTION handle_create_card(p_req request) RETURNS reply
LANGUAGE plpgsql AS $$
DECLARE
    v_card card;
BEGIN
    PERFORM check_card(p_req.args -> 'card');
    v_card := new_card(p_req.tenant, p_req.entry, p_req.at, (p_req.caller).name, p_req.args -> 'card');
    PERFORM check_card_sources(p_req, v_card.sources);
    PERFORM check_publishable(p_req.tenant, v_card.face || jsonb_build_object('body', v_card.body));

    -- One at a time for each author, or two requests could both take the last place.
    PERFORM pg_advisory_xact_lock(lock_key(p_req.tenant, 'cards/' || v_card.author));
    PERFORM refuse(
        'quota_exceeded', format('%s %s', most, replace(quota, '_', ' ')), jsonb_build_object('quota', quota))
    FROM card_quotas(p_req) WHERE used >= most;

    INSERT INTO card SELECT v_card.*;
    RETURN ROW(jsonb_build_object('sources', v_card.sources), manager_view(p_req, v_card))::reply;
END
$$;
