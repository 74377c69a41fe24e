-- Writes link n of a memory's label chain, and returns its fact for the verdict's "labels".
CREATE OR REPLACE FUNCTION chain_label(
    p_req request, p_memory uuid, p_digest bytea, p_label label, p_reasons text[], p_n integer, p_previous bytea
) RETURNS jsonb
LANGUAGE plpgsql AS $$
DECLARE
    v_hash constant bytea := label_hash(p_memory, p_digest, p_req.entry, p_previous, p_label::text);
BEGIN
    INSERT INTO label_event (tenant, memory, n, entry, label, hash, reasons)
    VALUES (p_req.tenant, p_memory, p_n, p_req.entry, p_label, v_hash, p_reasons);
    IF consensus_is_on(p_req.policy) THEN
        PERFORM resurvey(p_req.tenant, p_memory);
    END IF;
    RETURN jsonb_strip_nulls(
        jsonb_build_object('memory', p_memory, 'label', p_label, 'hash', hex(v_hash), 'reasons', p_reasons));
END
$$;
