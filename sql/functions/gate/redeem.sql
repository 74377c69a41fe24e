CREATE OR REPLACE FUNCTION amber.redeem(tenant text, ticket text, forget boolean) RETURNS jsonb
LANGUAGE plpgsql SECURITY DEFINER AS $$
DECLARE
    v_secret constant text := split_part(ticket, ':', 2);
    v_ticket ticket;
    v_caller identity;
    v_code text;
BEGIN
    IF tenant = '' THEN
        PERFORM raise_refusal(jsonb_build_object('code', v_secret));
    ELSIF pg_input_is_valid(v_secret, 'uuid') THEN
        SELECT t.* INTO v_ticket FROM ticket t WHERE t.tenant = redeem.tenant AND t.secret = v_secret::uuid;
    END IF;
    v_caller := find_identity(tenant, v_ticket.identity);
    v_code := CASE
        WHEN current_setting('transaction_isolation') <> 'read committed' THEN 'wrong_isolation'
        WHEN (v_ticket.login = caller_login() AND v_ticket.expires_at > clock_timestamp()) IS NOT TRUE THEN 'bad_ticket'
        -- Any other transaction's ticket is visible only once committed.
        WHEN v_ticket.transaction = pg_current_xact_id_if_assigned() THEN 'not_committed'
        WHEN v_caller.revoked THEN 'revoked'
        WHEN (v_caller.epoch, v_caller.grant_entry) IS DISTINCT FROM (v_ticket.epoch, v_ticket.grant_entry)
            THEN 'bad_ticket'
    END;
    IF v_code IS NOT NULL THEN
        PERFORM raise_refusal(jsonb_build_object('code', v_code));
    END IF;

    -- The client may have committed with synchronous_commit off. Its commit lies before the insert position.
    IF pg_current_wal_flush_lsn() < pg_current_wal_insert_lsn() THEN
        PERFORM pg_logical_emit_message(false, 'amber', '', flush => true);
    END IF;

    IF v_ticket.refusal IS NOT NULL THEN
        PERFORM raise_refusal(v_ticket.refusal || jsonb_build_object('entry', v_ticket.entry));
    ELSIF forget THEN
        DELETE FROM ticket t WHERE t.tenant = redeem.tenant AND t.secret = v_ticket.secret;
    END IF;
    RETURN coalesce(v_ticket.answer, '{}') || jsonb_build_object(
        'receipt', coalesce(v_ticket.answer -> 'receipt', '{}') || receipt_of(tenant, v_ticket.entry));
END
$$;

COMMENT ON FUNCTION amber.redeem IS 'What amber.result runs, with the tenant first. With forget, the ticket is spent.';
GRANT EXECUTE ON FUNCTION amber.redeem TO amber_client;
