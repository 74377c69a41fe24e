-- A memory was saved or relabelled, which may change what it and its neighbours find.
CREATE OR REPLACE FUNCTION resurvey(p_tenant text, p_memory uuid) RETURNS void
LANGUAGE sql AS $$
    INSERT INTO unsurveyed (tenant, memory, spread) VALUES (p_tenant, p_memory, true)
    ON CONFLICT (tenant, memory) DO UPDATE SET spread = true
$$;
