-- The master's certificate for the housekeeper that signed a checkpoint; null if no housekeeper of this ledger did.
CREATE OR REPLACE FUNCTION signer_certificate(p_tenant text, p_head tree_head) RETURNS jsonb
LANGUAGE sql STABLE AS $$
    SELECT jsonb_build_object('envelope', envelope, 'signature', hex(signature), 'body', body)
    FROM entry
    WHERE tenant = p_tenant AND identity = 'master' AND operation = 'enroll' AND CASE
        WHEN refusal IS NOT NULL THEN false
        WHEN body::jsonb ->> 'identity' = 'housekeeper' THEN signed_by(p_head, unhex(body::jsonb ->> 'public_key')) END
    LIMIT 1
$$;
