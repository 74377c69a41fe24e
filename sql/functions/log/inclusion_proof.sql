-- An entry's id cannot be guessed, so knowing it is the right to this proof.
CREATE OR REPLACE FUNCTION amber.inclusion_proof(tenant text, entry uuid) RETURNS text
LANGUAGE plpgsql STABLE SECURITY DEFINER AS $$
DECLARE
    v_note constant text := (SELECT c.note FROM checkpoint c WHERE c.tenant = $1);
    v_size constant bigint := (read_checkpoint(v_note)).size;
    v_index constant bigint := place_of(tenant, entry);
BEGIN
    IF (v_index < v_size) IS NOT TRUE THEN
        PERFORM raise_refusal(jsonb_build_object('code', CASE
            WHEN EXISTS (SELECT FROM entry e WHERE e.tenant = $1 AND e.id = $2) THEN 'not_sealed'
            ELSE 'not_in_log' END));
    END IF;
    RETURN format(
        E'c2sp.org/tlog-proof@v1\nextra %s\nindex %s\n%s\n%s',
        replace(encode(utf8(signer_certificate(tenant, read_checkpoint(v_note))::text), 'base64'), E'\n', ''),
        v_index, hash_lines(inclusion_path(tenant, v_index, v_size)), v_note);
END
$$;

COMMENT ON FUNCTION amber.inclusion_proof IS
'A C2SP tlog-proof that a receipt''s entry is under the latest checkpoint.';
GRANT EXECUTE ON FUNCTION amber.inclusion_proof TO amber_client, amber_auditor;
