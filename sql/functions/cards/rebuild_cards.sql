CREATE OR REPLACE FUNCTION rebuild_cards(p_tenant text) RETURNS void
LANGUAGE sql AS $$
    DELETE FROM card WHERE tenant = p_tenant;
    DELETE FROM nickname WHERE tenant = p_tenant;
    INSERT INTO card SELECT * FROM replayed_cards(p_tenant);
    INSERT INTO nickname SELECT * FROM replayed_nicknames(p_tenant);
$$;
