-- A cut tail can take the signing key's certificate with it, so that is told before the signature.
CREATE OR REPLACE FUNCTION checkpoint_fault(p_tenant text, p_head tree_head, p_name text) RETURNS fault
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN CASE
        WHEN p_head.origin IS DISTINCT FROM log_origin(p_tenant, p_head.generation)
            THEN fault_of('bad_checkpoint', p_name || ' cannot be read, or is of another brain or tenant')
        WHEN p_head.size > log_size(p_tenant) THEN fault_of(
            'log_truncated', format('%s has %s entries, and the log only %s', p_name, p_head.size, log_size(p_tenant)))
        WHEN signer_certificate(p_tenant, p_head) IS NULL
            THEN fault_of('bad_checkpoint', p_name || ' is signed by no housekeeper of this ledger')
        WHEN leaves_root(p_tenant, p_head.size) <> p_head.root
            THEN fault_of('log_forked', format('the log''s first %s entries are not those of %s', p_head.size, p_name))
        WHEN p_head.generation <> log_generation(p_tenant, p_head.size)
            THEN fault_of('bad_checkpoint', p_name || ' is of the wrong generation')
    END;
END
$$;
