-- An exact repeat gets the same id, so that two racing writers cannot make two memories. The id is keyed, and so gives
-- nothing away to guessing.
CREATE OR REPLACE FUNCTION memory_id(p_req request, p_draft draft) RETURNS uuid
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN uuid_of(hmac(prefixed('memory', utf8(jsonb_build_array(
        (p_req.caller).name, p_draft.space, p_draft.class, p_draft.origin, p_draft.fields -> 'supersedes',
        p_draft.derived_from, (p_draft.details ->> 'at')::timestamptz, p_draft.details - 'at'
    )::text || p_draft.text)), p_req.secret, 'sha256'));
END
$$;
