-- An owner can lend only what it could read itself, and only for as long as it could.
CREATE OR REPLACE FUNCTION can_offer(p_owner identity, p_terms jsonb) RETURNS boolean
LANGUAGE sql STABLE AS $$
    SELECT coalesce(
        may(p_owner, 'link') AND may(p_owner, 'recall') AND NOT p_owner.revoked
        AND (p_terms ->> 'direction' = 'inbound' OR (p_terms ->> 'ceiling')::classification <= p_owner.class)
        AND (SELECT bool_and(space_granted(p_owner.spaces, space)) FROM unnest(texts(p_terms -> 'spaces')) space),
        false)
$$;
