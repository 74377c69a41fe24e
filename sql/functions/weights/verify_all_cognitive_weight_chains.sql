CREATE OR REPLACE FUNCTION amber.verify_all_cognitive_weight_chains(only_tenant text DEFAULT null) RETURNS TABLE (
    tenant text, memory uuid, ok boolean, weight integer, transitions integer, head text, reason text, entry uuid
)
LANGUAGE sql STABLE SECURITY DEFINER AS $$
    SELECT c.*
    FROM (SELECT name FROM amber.tenants() name WHERE name = coalesce(only_tenant, name)) t (tenant),
        weight_chains(t.tenant, '00000000-0000-0000-0000-000000000000', 'ffffffff-ffff-ffff-ffff-ffffffffffff') c
$$;

COMMENT ON FUNCTION amber.verify_all_cognitive_weight_chains IS
'amber.verify_cognitive_weight_chain for every memory, also those whose weight never moved.';
GRANT EXECUTE ON FUNCTION amber.verify_all_cognitive_weight_chains TO amber_auditor;
