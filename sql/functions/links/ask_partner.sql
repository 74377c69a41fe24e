-- A request by a tenant's own notary, through its own gate, so that its ledger has an ordinary entry. A refusal there
-- ends the request here.
CREATE OR REPLACE FUNCTION ask_partner(p_tenant text, p_operation text, p_arguments jsonb) RETURNS jsonb
LANGUAGE plpgsql AS $$
DECLARE
    v_secret text;
    v_ticket ticket;
BEGIN
    IF p_tenant = '_brain' OR NOT EXISTS (SELECT FROM tenant WHERE tenant = p_tenant) THEN
        PERFORM refuse('org_not_party', 'there is no tenant ' || p_tenant);
    END IF;
    v_secret := split_part((submit_held(p_tenant, 'notary', p_operation, p_arguments)).ticket, ':', 2);
    DELETE FROM ticket WHERE tenant = p_tenant AND secret = nullif(v_secret, '')::uuid RETURNING * INTO v_ticket;
    IF NOT FOUND OR v_ticket.refusal ->> 'code' IN ('internal', 'out_of_resources') THEN
        PERFORM refuse('remote_failure');
    ELSIF v_ticket.refusal IS NOT NULL THEN
        PERFORM refuse(v_ticket.refusal ->> 'code', v_ticket.refusal ->> 'detail');
    END IF;
    RETURN v_ticket.answer
        || jsonb_build_object(
            'receipt', receipt_of(p_tenant, v_ticket.entry) || coalesce(v_ticket.answer -> 'receipt', '{}'));
END
$$;
