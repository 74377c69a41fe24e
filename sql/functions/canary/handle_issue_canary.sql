-- The ledger gets the id; the marker goes only to the caller.
CREATE OR REPLACE FUNCTION handle_issue_canary(p_req request) RETURNS reply
LANGUAGE plpgsql AS $$
DECLARE
    v_canary constant text := left(hex(uuid_send(p_req.entry)), 16);
BEGIN
    PERFORM refuse_secrets(p_req.args ->> 'note');
    RETURN ROW(
        note_canaries(p_req, ARRAY[v_canary], 'ISSUED', null),
        jsonb_build_object(
            'id', v_canary, 'marker', canary_marker(p_req.secret, v_canary), 'note', p_req.args -> 'note')
    )::reply;
END
$$;
