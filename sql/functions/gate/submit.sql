CREATE OR REPLACE FUNCTION amber.submit(
    tenant text, envelope text, signature bytea, body text,
    attachments bytea[] DEFAULT '{}', vectors real[] DEFAULT '{}',
    OUT ticket text, OUT accepted boolean
)
LANGUAGE plpgsql SECURITY DEFINER AS $$
DECLARE
    v_req request;
    v_first entry;
    v_reply reply;
    v_refusal jsonb;
    v_detail text;
    v_context text;
BEGIN
    -- A refusal undoes the first pass, locks and all, so a second pass authenticates again and only records it.
    LOOP
        BEGIN
            v_req := authenticate(tenant, envelope, signature, body);
            SELECT e.* INTO v_first FROM entry e WHERE e.tenant = submit.tenant AND e.id = v_req.entry;
            IF FOUND THEN
                SELECT f.ticket, f.accepted INTO ticket, accepted FROM first_verdict(v_req, v_first) f;
                RETURN;
            END IF;
            accepted := v_refusal IS NULL;
            v_reply := CASE WHEN accepted THEN decide(v_req, body, attachments, vectors) END;
            PERFORM write_entry(v_req, envelope, signature, body, v_reply.effect, v_refusal ->> 'code');
            ticket := issue_ticket(v_req, coalesce(v_reply.answer, v_reply.effect), v_refusal);
            RETURN;
        EXCEPTION
            WHEN SQLSTATE 'AM001' THEN
                accepted := false;
                ticket := count_stranger(SQLERRM);
                RETURN;
            WHEN query_canceled OR OTHERS THEN  -- OTHERS alone would let a statement_timeout through
                IF v_refusal IS NOT NULL THEN
                    RAISE;
                END IF;
                GET STACKED DIAGNOSTICS v_detail = PG_EXCEPTION_DETAIL, v_context = PG_EXCEPTION_CONTEXT;
                v_refusal := refusal_of(SQLSTATE, SQLERRM, v_detail, v_context);
        END;
    END LOOP;
END
$$;

COMMENT ON FUNCTION amber.submit IS
'The gate''s first half: decides a signed request and writes its entry. Commit, then pass the ticket to amber.result.';
GRANT EXECUTE ON FUNCTION amber.submit TO amber_client;
