-- What is wrong with one link of a weight chain, given the link before it and the key certified for its signer's epoch.
CREATE OR REPLACE FUNCTION transition_problem(
    p_link transition, p_before transition, p_entry entry, p_key bytea, p_writer text
) RETURNS text
LANGUAGE plpgsql STABLE AS $$
DECLARE
    v_node constant bytea := request_hash(p_entry.envelope, p_entry.signature);
    v_previous constant bytea := coalesce(p_before.hash, unhex(repeat('00', 32)));
    v_body jsonb;
BEGIN
    IF NOT is_signed(p_entry, 'reweight', p_key) OR p_entry.refusal IS NOT NULL OR NOT ed25519_verify(
        p_link.signature, transition_hash(p_link.tenant, p_link.memory, p_link.old, p_link.new, v_node), p_key) THEN
        RETURN 'weight_signature';
    END IF;
    v_body := p_entry.body::jsonb;
    IF (p_link.n = coalesce(p_before.n, 0) + 1 AND p_link.old = coalesce(p_before.new, 1000)
        AND p_link.old <> p_link.new AND p_link.new BETWEEN 100 AND 3000
        AND p_link.hash = projection_hash(p_link.memory, p_link.old, p_link.new, v_node, v_previous)
        AND v_body @> jsonb_build_object(
            'memory', p_link.memory, 'old', p_link.old, 'new', p_link.new, 'previous', hex(v_previous))
    ) IS NOT TRUE THEN
        RETURN 'weight_chain';
    ELSIF NOT EXISTS (
        SELECT FROM weigh(p_link.tenant, p_link.memory, p_writer,
            (v_body ->> 'votes')::bigint, (v_body ->> 'finding')::bigint, v_body -> 'distrusted') w
        WHERE w.target = p_link.new
            AND v_body ->> 'evidence' = hex(evidence_digest(p_link.tenant, p_link.memory, (v_body ->> 'votes')::bigint))
    ) THEN
        RETURN 'weight_evidence';
    END IF;
    RETURN NULL;
END
$$;
