-- The page goes. What it said stays with its entry, as all evidence does.
CREATE OR REPLACE FUNCTION handle_delete_card(p_req request) RETURNS reply
LANGUAGE plpgsql AS $$
DECLARE
    v_card constant card := managed_card(p_req);
BEGIN
    UPDATE card SET revision = revision + 1, deleted = true WHERE tenant = p_req.tenant AND id = v_card.id;
    RETURN ROW(jsonb_build_object('card', v_card.id, 'revision', v_card.revision + 1), NULL)::reply;
END
$$;
