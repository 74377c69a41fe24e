-- An entry's leaf hash. It covers every stored byte: the request's hash holds the envelope, and through it the body.
CREATE OR REPLACE FUNCTION entry_leaf(p_envelope text, p_signature bytea, p_verdict text, p_notary_signature bytea)
RETURNS bytea
LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT merkle_leaf(
        digest_of('entry', request_hash(p_envelope, p_signature) || p_notary_signature || utf8(p_verdict)))
$$;
