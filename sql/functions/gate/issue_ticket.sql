CREATE OR REPLACE FUNCTION issue_ticket(p_req request, p_answer jsonb, p_refusal jsonb) RETURNS text
LANGUAGE plpgsql AS $$
DECLARE
    v_secret constant uuid := gen_random_uuid();
    v_transaction constant xid8 := pg_current_xact_id();
    v_expires constant timestamptz := clock_timestamp() + interval '2 minutes';
BEGIN
    INSERT INTO ticket (
        tenant, secret, expires_at, transaction, login, entry, identity, epoch, grant_entry, answer, refusal)
    VALUES (
        p_req.tenant, v_secret, v_expires, v_transaction, caller_login(), p_req.entry,
        (p_req.caller).name, (p_req.caller).epoch, (p_req.caller).grant_entry, p_answer, p_refusal);
    RETURN p_req.tenant || ':' || v_secret;
END
$$;
