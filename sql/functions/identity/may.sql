CREATE OR REPLACE FUNCTION may(p_identity identity, p_capability text) RETURNS boolean
LANGUAGE sql IMMUTABLE AS $$
    SELECT p_capability = ANY (p_identity.operations)
$$;
