-- That an entry is of this ledger and this format, and that its columns restate what was signed.
CREATE OR REPLACE FUNCTION check_form(p_entry entry, p_envelope jsonb, p_verdict jsonb, p_brain text) RETURNS boolean
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF p_entry.id IS NULL THEN
        PERFORM fail('entry_missing', 'the log lists an entry that is gone');
    ELSIF (p_envelope ->> 'brain' = p_brain AND p_envelope ->> 'tenant' = p_entry.tenant) IS NOT TRUE THEN
        PERFORM fail('entry_malformed', 'it was signed for another brain or tenant');
    ELSIF (p_envelope ?& '{epoch,method,path,body,nonce,time}' AND p_verdict -> 'format' = '1'
        AND p_envelope - '{brain,tenant,identity,epoch,method,path,body,nonce,time}'::text[] = '{}'
        AND (p_verdict ? 'refusal') <> (p_verdict ? 'effect')) IS NOT TRUE THEN
        PERFORM fail('entry_malformed', 'the envelope or the verdict is not of this format');
    ELSIF (p_entry.id = entry_id(p_entry.envelope) AND p_entry.identity = p_envelope ->> 'identity'
        AND p_entry.operation = CASE
            WHEN p_envelope ->> 'method' = 'POST' AND starts_with(p_envelope ->> 'path', '/v1/')
            THEN substr(p_envelope ->> 'path', 5) ELSE '' END
        AND p_entry.refusal IS NOT DISTINCT FROM p_verdict ->> 'refusal'
        AND micros(p_entry.decided_at) = (p_verdict -> 'time')::bigint) IS NOT TRUE THEN
        PERFORM fail('entry_malformed', 'its columns do not restate what was signed');
    END IF;
    RETURN true;
END
$$;
