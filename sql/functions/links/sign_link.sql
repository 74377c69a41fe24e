-- An owner's act: recorded here, and noted in the partner's ledger in the same transaction. p_notice words it for them.
CREATE OR REPLACE FUNCTION sign_link(p_req request, p_link link, p_notice jsonb) RETURNS reply
LANGUAGE plpgsql AS $$
DECLARE
    v_link constant link := record_link_act(
        p_req, p_link, coalesce(p_link.id, p_req.entry), hex(p_req.hash), (p_req.caller).name);
    v_noted jsonb;
BEGIN
    IF coalesce(p_req.args ->> 'decision', 'accept') = 'accept' AND NOT can_offer(p_req.caller, v_link.terms) THEN
        PERFORM refuse('not_granted', 'the terms reach spaces or a class that the signer cannot read');
    END IF;
    v_noted := ask_partner(v_link.partner, 'note_link',
        p_notice || jsonb_build_object('link', v_link.id, 'partner', p_req.tenant, 'request', hex(p_req.hash)));
    RETURN ROW(
        jsonb_build_object('link', v_link.id, 'act', v_link.acts, 'partner_entry', v_noted #> '{receipt,id}'),
        describe_link(v_link, p_req.caller))::reply;
END
$$;
