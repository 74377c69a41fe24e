-- Both signatures, and that the verdict names the authority in force. A trusted entry's signatures were checked before.
CREATE OR REPLACE FUNCTION check_signers(
    p_entry entry, p_envelope jsonb, p_verdict jsonb, p_sender identity, p_notary identity,
    p_policy text, p_trusted boolean
) RETURNS boolean
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF (p_sender.epoch = (p_envelope -> 'epoch')::integer AND NOT p_sender.revoked
        AND p_entry.decided_at < coalesce(p_sender.expires_at, 'infinity')) IS NOT TRUE THEN
        PERFORM fail('signer_not_certified', p_entry.identity || ' had no certificate in force for that epoch');
    ELSIF NOT (p_trusted OR ed25519_verify(
        p_entry.signature, prefixed('envelope', utf8(p_entry.envelope)), p_sender.public_key)) THEN
        PERFORM fail('bad_signature', 'the request is not signed by its sender''s certified key');
    ELSIF p_envelope ->> 'body' IS DISTINCT FROM hex(digest_of('body', utf8(p_entry.body))) THEN
        PERFORM fail('body_mismatch', 'the body is not the one that was signed');
    ELSIF (p_verdict ->> 'request' = hex(request_hash(p_entry.envelope, p_entry.signature))
        AND (p_verdict -> 'notary')::integer = p_notary.epoch
        AND abs((p_verdict -> 'time')::bigint - (p_envelope -> 'time')::bigint * 1000000) <= 300000000) IS NOT TRUE THEN
        PERFORM fail('bad_verdict', 'the verdict is for another request, time, or epoch of the notary');
    ELSIF NOT (p_trusted OR ed25519_verify(
        p_entry.notary_signature, prefixed('verdict', utf8(p_entry.verdict)), p_notary.public_key)) THEN
        PERFORM fail('bad_verdict', 'the verdict is not signed by the notary''s certified key');
    ELSIF p_verdict ->> 'grant' IS DISTINCT FROM p_sender.grant_entry::text
        OR p_verdict ->> 'policy' IS DISTINCT FROM p_policy
        OR coalesce((p_verdict -> 'custodial')::boolean, false)
            <> (p_sender.login IS NOT NULL OR p_sender.name = 'notary')
    THEN
        PERFORM fail('wrong_authority', 'the verdict misstates the grant, the policy, or who held the sender''s key');
    END IF;
    RETURN true;
END
$$;
