CREATE OR REPLACE FUNCTION amber.corpus_proof_root() RETURNS text
LANGUAGE sql STABLE SECURITY DEFINER AS $$
    SELECT hex(merkle_root(ARRAY(
        SELECT merkle_root(array_agg(hash ORDER BY n)) FROM (
            SELECT row_number() OVER (ORDER BY c.tenant COLLATE "C", c.memory) - 1 AS n,
                merkle_leaf(prefixed('weight-record',
                    int4send(octet_length(c.tenant)) || utf8(c.tenant) || uuid_send(c.memory)
                    || int8send(coalesce(c.weight, 0)) || int8send(c.transitions)
                    || unhex(coalesce(c.head, repeat('0', 64)))
                )) AS hash
            FROM amber.verify_all_cognitive_weight_chains() c) records
        GROUP BY n >> 10 ORDER BY n >> 10)))
$$;

COMMENT ON FUNCTION amber.corpus_proof_root IS
'One hash over every memory''s weight and chain, to hold against amber-verify''s.';
GRANT EXECUTE ON FUNCTION amber.corpus_proof_root TO amber_auditor;
