-- A receipt's first leaf: the request, and the grant and policy that it was answered under.
CREATE OR REPLACE FUNCTION decision_leaf(p_request bytea, p_grant uuid, p_policy uuid) RETURNS bytea
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT merkle_leaf(prefixed('decision', p_request
        || coalesce(uuid_send(p_grant), unhex(repeat('00', 16)))
        || coalesce(uuid_send(p_policy), unhex(repeat('00', 16)))))
$$;
