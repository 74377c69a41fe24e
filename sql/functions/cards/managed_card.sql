-- Locks the card that a request names by key. One that the caller does not manage looks absent.
CREATE OR REPLACE FUNCTION managed_card(p_req request) RETURNS card
LANGUAGE plpgsql AS $$
DECLARE
    v_card card;
BEGIN
    SELECT * INTO v_card FROM card
    WHERE tenant = p_req.tenant AND key = p_req.args ->> 'key' AND NOT deleted AND manages_cards(p_req.caller, author)
    FOR UPDATE;
    IF NOT FOUND THEN
        PERFORM refuse('card_not_found');
    END IF;
    RETURN v_card;
END
$$;
