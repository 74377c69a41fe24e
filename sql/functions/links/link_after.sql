-- A link after one signed act: a proposal, or a decision. p_signer is the owner here who signed it, or null if the
-- partner's did. The handlers and the replay share this.
CREATE OR REPLACE FUNCTION link_after(p_link link, p_tenant text, p_id uuid, p_act jsonb, p_request text, p_signer text)
RETURNS link
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_decision constant text := coalesce(p_act ->> 'decision', 'propose');
BEGIN
    IF p_link.id IS NULL THEN
        p_link := ROW(p_tenant, p_id, p_act ->> 'partner', 0, 0, NULL, NULL, NULL, 0, 0, false, false, false)::link;
    END IF;
    p_link.acts := p_link.acts + 1;
    IF v_decision = 'propose' THEN
        p_link.version := p_link.version + 1;
        p_link.offer := p_request;
        p_link.terms := jsonb_build_object(
            'direction', p_act -> 'direction', 'spaces', p_act -> 'spaces', 'partner_spaces', p_act -> 'partner_spaces',
            'ceiling', p_act -> 'ceiling', 'expires', (p_act ->> 'expires')::timestamptz,
            'aliases', coalesce(nullif(p_act -> 'aliases', 'null'), '{}'));
    END IF;
    CASE
        WHEN v_decision = 'revoke' THEN p_link.revoked := true;
        WHEN v_decision IN ('suspend', 'resume') AND p_signer IS NULL
            THEN p_link.partner_suspended := v_decision = 'suspend';
        WHEN v_decision IN ('suspend', 'resume') THEN p_link.suspended := v_decision = 'suspend';
        WHEN p_signer IS NULL THEN p_link.partner_consented := p_link.version;
        ELSE
            p_link.consented := p_link.version;
            p_link.signer := p_signer;
    END CASE;
    RETURN p_link;
END
$$;
