-- Whether a memory is a turn rather than a lone fact. One that opens its thread counts as lone: agents give each note a
-- thread in case it is continued. Only its writer's own turns count, so that nothing hidden from a reader decides this.
CREATE OR REPLACE FUNCTION in_conversation(p_memory standing) RETURNS boolean
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN p_memory.thread IS NOT NULL AND EXISTS (
        SELECT FROM standing
        WHERE tenant = p_memory.tenant AND space = p_memory.space AND thread = p_memory.thread AND ord < p_memory.ord
            AND writer = p_memory.writer AND class <= p_memory.class);
END
$$;
