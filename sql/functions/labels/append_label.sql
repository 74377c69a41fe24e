-- The only way that a label changes. Reasons are codes, never a user's words. The caller puts the fact in its effect.
CREATE OR REPLACE FUNCTION append_label(p_req request, p_memory uuid, p_label label, p_reasons text[]) RETURNS jsonb
LANGUAGE plpgsql AS $$
DECLARE
    v_digest constant bytea := (SELECT digest FROM memory WHERE tenant = p_req.tenant AND id = p_memory);
    v_seal constant uuid := seal_of(p_req.secret, p_memory, v_digest, p_label);
    v_last label_event;
BEGIN
    -- The row's lock keeps the chain from forking.
    UPDATE standing SET label = p_label, seal = v_seal WHERE tenant = p_req.tenant AND id = p_memory;
    SELECT * INTO STRICT v_last FROM label_event WHERE tenant = p_req.tenant AND memory = p_memory
    ORDER BY n DESC LIMIT 1;
    RETURN chain_label(p_req, p_memory, v_digest, p_label, p_reasons, v_last.n + 1, v_last.hash);
END
$$;
