CREATE OR REPLACE FUNCTION handle_ledger_entry(p_req request) RETURNS reply
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_entry entry;
BEGIN
    SELECT * INTO v_entry FROM entry WHERE tenant = p_req.tenant AND id = (p_req.args ->> 'entry')::uuid;
    IF NOT FOUND THEN
        PERFORM refuse('entry_not_found', p_req.args ->> 'entry');
    END IF;
    RETURN ROW('{}', jsonb_build_object(
        'entry', describe_entry(v_entry) || jsonb_build_object('receipt', receipt_of(p_req.tenant, v_entry.id))
    ))::reply;
END
$$;
