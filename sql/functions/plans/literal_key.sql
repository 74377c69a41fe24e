-- Where compiled SQL finds a literal: values travel beside the statement, each under the digest of its expression.
CREATE OR REPLACE FUNCTION literal_key(p_expression jsonb) RETURNS text
LANGUAGE sql STABLE PARALLEL SAFE AS $$
    SELECT hex(sha256(utf8(p_expression::text)))
$$;
