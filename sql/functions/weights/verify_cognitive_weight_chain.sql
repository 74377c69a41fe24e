CREATE OR REPLACE FUNCTION amber.verify_cognitive_weight_chain(memory_id uuid) RETURNS TABLE (
    tenant text, memory uuid, ok boolean, weight integer, transitions integer, head text, reason text, entry uuid
)
LANGUAGE plpgsql STABLE SECURITY DEFINER AS $$
BEGIN
    RETURN QUERY SELECT c.* FROM amber.tenants() t (name), weight_chains(t.name, memory_id, memory_id) c;
    IF NOT FOUND THEN
        RETURN QUERY SELECT null::text, memory_id, false, null::integer, 0, null::text, 'memory_missing', null::uuid;
    END IF;
END
$$;

COMMENT ON FUNCTION amber.verify_cognitive_weight_chain IS
'Checks one memory''s weight chain: signatures, continuity, evidence and the live weight. It reads no content.';
GRANT EXECUTE ON FUNCTION amber.verify_cognitive_weight_chain TO amber_auditor;
