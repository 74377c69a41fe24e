-- A tenant's links, replayed from its ledger.
CREATE OR REPLACE FUNCTION expected_links(p_tenant text) RETURNS SETOF link
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_act record;
    v_link link;
BEGIN
    FOR v_act IN
        SELECT (verdict #>> '{effect,link}')::uuid AS link, body || coalesce(a.fields::jsonb, '{}') AS fields,
            coalesce(body ->> 'request', verdict ->> 'request') AS request, nullif(e.identity, 'notary') AS signer
        FROM (
            SELECT id, identity, body::jsonb, verdict::jsonb FROM entry
            WHERE tenant = p_tenant AND operation IN ('propose_link', 'decide_link', 'note_link')
                AND refusal IS NULL OFFSET 0
        ) e LEFT JOIN attachment a ON a.tenant = p_tenant AND a.entry = e.id
        ORDER BY 1, verdict #> '{effect,act}'
    LOOP
        IF v_link.id <> v_act.link THEN
            RETURN NEXT v_link;
            v_link := NULL;
        END IF;
        v_link := link_after(v_link, p_tenant, v_act.link, v_act.fields, v_act.request, v_act.signer);
    END LOOP;
    IF v_link.id IS NOT NULL THEN
        RETURN NEXT v_link;
    END IF;
END
$$;
