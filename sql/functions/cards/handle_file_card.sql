CREATE OR REPLACE FUNCTION handle_file_card(p_req request) RETURNS reply
LANGUAGE plpgsql AS $$
DECLARE
    v_card card := managed_card(p_req);
    v_tags constant jsonb := coalesce(one_line(p_req.args -> 'filing_tags'), v_card.filing_tags);
BEGIN
    PERFORM check_publishable(p_req.tenant, jsonb_build_object('filing_tags', p_req.args -> 'filing_tags'));
    UPDATE card
    SET revision = revision + 1, filing_tags = v_tags,
        listed = coalesce((p_req.args -> 'listed')::boolean, listed)
    WHERE tenant = p_req.tenant AND id = v_card.id RETURNING * INTO v_card;
    RETURN ROW(jsonb_build_object('card', v_card.id, 'revision', v_card.revision), NULL)::reply;
END
$$;
