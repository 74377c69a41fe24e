-- Marks a memory's weight as due, and locks it until the transaction ends. So its evidence and its transitions take
-- turns, and the log has them in the order in which they saw each other.
CREATE OR REPLACE FUNCTION hold_weight(p_tenant text, p_memory uuid) RETURNS void
LANGUAGE sql AS $$
    INSERT INTO unweighed (tenant, memory) VALUES (p_tenant, p_memory)
    ON CONFLICT (tenant, memory) DO UPDATE SET memory = excluded.memory
$$;
