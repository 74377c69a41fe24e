-- Whether the grant reaches a memory, whatever its label.
CREATE OR REPLACE FUNCTION may_read(p_identity identity, p_memory standing) RETURNS boolean
LANGUAGE sql IMMUTABLE AS $$
    SELECT p_identity.operations && '{recall,review}' AND p_memory.class <= p_identity.class
        AND space_granted(p_identity.spaces, p_memory.space)
$$;
