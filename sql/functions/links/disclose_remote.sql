-- A partner's memories, disclosed by its own gate. Each ledger's entry names the other's.
CREATE OR REPLACE FUNCTION disclose_remote(p_req request, p_walk walk, p_ids uuid[]) RETURNS reply
LANGUAGE plpgsql AS $$
DECLARE
    v_scope constant scope := p_walk.sides[2].scope;
    v_served constant jsonb := ask_partner(v_scope.tenant, 'serve_link', jsonb_build_object(
        'link', p_walk.link, 'version', p_walk.version, 'request', hex(p_req.hash), 'reader', (p_req.caller).name,
        'ceiling', v_scope.class, 'memories', p_ids));
BEGIN
    RETURN ROW(
        jsonb_build_object('link', p_walk.link, 'version', p_walk.version, 'partner_entry', v_served #> '{receipt,id}'),
        jsonb_build_object('damaged', v_served -> 'damaged', 'partner_receipt', v_served -> 'receipt', 'hits', ARRAY(
            -- Its sources may be out of scope, and its standing there is no reason for trust here.
            SELECT hit || jsonb_build_object(
                'side', 'remote', 'link_id', p_walk.link, 'origin', 'external', 'derived_from', '[]'::jsonb)
            FROM jsonb_array_elements(v_served -> 'hits') hit)))::reply;
END
$$;
