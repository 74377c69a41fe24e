CREATE OR REPLACE FUNCTION reweight_event(p_base event, p_body jsonb, p_effect jsonb, p_node bytea, p_policy jsonb)
RETURNS event LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_hash constant bytea := transition_hash(
        (p_base.sender).tenant, (p_body ->> 'memory')::uuid,
        (p_body -> 'old')::integer, (p_body -> 'new')::integer, p_node);
BEGIN
    IF NOT ed25519_verify(unhex(p_effect ->> 'signature'), v_hash, (p_base.sender).public_key) THEN
        PERFORM fail('bad_weight', 'the transition is not signed by the housekeeper''s certified key');
    ELSIF coalesce(p_body -> 'distrusted', 'null') <> coalesce(p_policy -> 'distrusted', 'null') THEN
        PERFORM fail('bad_weight', 'it misstates who was distrusted');
    END IF;
    RETURN event_on(p_base, p_body ->> 'memory', 0, 'reweighted', p_body || jsonb_build_object(
        'effect', p_effect, 'node', hex(p_node), 'lane', consensus_is_on(p_policy -> 'policy')));
END
$$;
